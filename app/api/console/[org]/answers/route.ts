import { memberWrite } from "@/app/_server/write";
import { answerMany } from "@/lib/escalations/bulk";

export const POST = memberWrite((member, body) => answerMany(member, body));
