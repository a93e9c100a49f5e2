import type { Answer, Escalation, Question, RaiseRequest } from "./api-types.js";
import type { Connection } from "./connection.js";
import { raise, settled, tryAcknowledge, type WaitOptions } from "./escalations.js";
import type { KeyOptions } from "./keys.js";

export type Choice = { selected?: string[]; text?: string };
type Choices = Choice[] | null | undefined;

export interface AskOptions extends WaitOptions {
  /**
   * Gets the questions first: the user in the chat, or a calling agent. It returns a choice for
   * each, or nothing to pass them on to the console. Approvals never come here.
   */
  first?: (questions: Question[]) => Choices | Promise<Choices>;
}

export interface Reply {
  /** One for each question. Empty if it was returned, withdrawn, expired or is still pending. */
  answers: Answer[];
  /** Ready for the model. */
  message: string;
  /** Null if `first` answered. */
  escalation: Escalation | null;
}

export function questionsOf(request: RaiseRequest): Question[] | undefined {
  const { questions, question, options, multiSelect } = request;
  return questions ?? (question ? [{ question, options, multiSelect }] : undefined);
}

/** Throws unless the choices answer these questions. */
export function answersFrom(questions: Question[], choices: Choice[]): Answer[] {
  if (choices.length !== questions.length) {
    throw new TypeError(`Expected ${questions.length} answers, but got ${choices.length}.`);
  }
  return questions.map(({ question, options = [], multiSelect }, index) => {
    const { selected = [], text = null } = choices[index] ?? {};
    const offered = options.map((one) => (typeof one === "string" ? { label: one } : one));
    const labels = offered.map(({ label }) => label);
    const unknown = selected.find((label) => !labels.includes(label));
    if (unknown !== undefined) throw new TypeError(`"${question}" has no option "${unknown}".`);
    if (selected.length > 1 && !multiSelect) throw new TypeError(`"${question}" takes one option.`);
    if (selected.length === 0 && !text) throw new TypeError(`"${question}" was left unanswered.`);
    if (offered.every(({ value }) => value === undefined)) return { question, selected, text };
    const values = selected.map((label) => {
      const { value = label } = offered[labels.indexOf(label)] ?? {};
      return value;
    });
    return { question, selected, values, text };
  });
}

export function wordsOf({ selected, text }: Answer): string {
  return [...selected, ...(text ? [text] : [])].join(", ");
}

export async function ask(
  connection: Connection,
  request: RaiseRequest,
  options: AskOptions & KeyOptions,
): Promise<Reply> {
  const questions = questionsOf(request);
  const choices = questions && !request.action && (await options.first?.(questions));
  if (choices) {
    const answers = answersFrom(questions, choices);
    const lines = answers.map(
      (answer) => `Question: ${answer.question}\nAnswer: ${wordsOf(answer)}`,
    );
    return { answers, message: lines.join("\n"), escalation: null };
  }
  const raised = await raise(connection, request, options);
  const escalation = await settled(connection, raised.reply, options);
  if (escalation.status !== "pending") raised.finish();
  await tryAcknowledge(connection, escalation);
  return { answers: escalation.decision?.answers ?? [], message: escalation.message, escalation };
}
