import { memberWrite } from "@/app/_server/write";
import { answerMany } from "@/lib/answering/bulk";

export const POST = memberWrite((member, body) => answerMany(member, body));
