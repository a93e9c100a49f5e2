"use client";

import clsx from "clsx";
import type { Answer, Escalation } from "@/lib/escalations/schema/escalation";
import type { Question } from "@/lib/escalations/schema/questions";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { collapseWhitespace } from "@/lib/platform/text";
import { Kbd } from "../commands/kbd";
import { Badge } from "../ui/badge";
import { Markdown } from "../value/markdown";
import { Passage } from "../value/passage";
import { ExactText, Prose } from "../value/text";
import { choiceAt, type DraftChoice, withOption } from "./draft";
import type { AnswerState } from "./use-answer";
import { MOST_DIGITS, questionId, useQuestionKeys } from "./use-question-keys";

interface FieldProps {
  question: Question;
  index: number;
  /** Whether the page's title already says it. */
  isTitle: boolean;
  /** Whether the digits choose in this one. */
  hasKeys: boolean;
  onFocus: () => void;
  choice: DraftChoice;
  /** Absent when it can only be read. */
  onChange?: (choice: DraftChoice) => void;
}

function QuestionField({
  question,
  index,
  isTitle,
  hasKeys,
  onFocus,
  choice,
  onChange,
}: FieldProps) {
  const { header, multiSelect, options = [] } = question;
  const choose = (place: number): void => onChange?.(withOption(choice, place, multiSelect));
  return (
    <fieldset id={questionId(index)} onFocus={onFocus} className="min-w-0 scroll-my-4">
      <legend className={clsx("mb-2", isTitle && !multiSelect && !header && "sr-only")}>
        {header && (
          <span className="wrap-anywhere block text-soft text-xs">
            <Prose text={header} />
          </span>
        )}
        <Passage
          text={question.question}
          className={isTitle ? "sr-only" : "font-medium text-base"}
        />
        {multiSelect && options.length > 0 && <Badge>Choose any that apply</Badge>}
      </legend>
      <div className="space-y-1.5">
        {options.map(({ label, description, preview, value }, place) => (
          <label
            key={label}
            className={clsx(
              "flex gap-2.5 rounded-lg border px-3 py-1.5 pointer-coarse:py-2.5 has-checked:border-accent has-checked:bg-accent-wash",
              onChange
                ? "cursor-pointer hover:border-edge hover:bg-inset"
                : "not-has-checked:text-soft",
            )}
          >
            <input
              type={multiSelect ? "checkbox" : "radio"}
              name={questionId(index)}
              className="mt-0.5"
              disabled={!onChange}
              checked={choice.selected.includes(place)}
              readOnly
              onClick={() => choose(place)}
              onKeyUp={(event) => {
                // A browser clicks no radio button that is already chosen.
                if (event.key !== " " || multiSelect) return;
                event.preventDefault();
                choose(place);
              }}
            />
            <div className="min-w-0 flex-1">
              <Passage text={label.trim()} className={description && "font-medium"} />
              {description && <Passage text={description} className="text-soft" />}
              {value !== undefined && value !== label && (
                <span className="wrap-anywhere block text-soft text-xs">
                  Gives the agent{" "}
                  <code className="font-mono">
                    <ExactText text={stringifyJson(value)} />
                  </code>
                </span>
              )}
              {preview && (
                <div className="mt-1.5 rounded-md border bg-canvas px-3 py-2 [&_p]:whitespace-pre-wrap">
                  <Markdown text={preview} />
                </div>
              )}
            </div>
            {hasKeys && place < MOST_DIGITS && (
              <Kbd keys={String(place + 1)} className="mt-px text-soft" />
            )}
          </label>
        ))}
        {onChange ? (
          <textarea
            dir="auto"
            rows={1}
            aria-label="Your own words"
            placeholder={
              options.length > 0 ? "Or answer in your own words…" : "Answer in your own words…"
            }
            value={choice.text}
            onChange={({ target }) => onChange({ ...choice, text: target.value })}
            className={clsx(
              "control field-sizing-content block resize-none rounded-lg px-3 py-1.5",
              options.length === 0 && "min-h-20",
            )}
          />
        ) : (
          choice.text && (
            <Passage
              text={choice.text}
              className="rounded-lg border border-accent bg-accent-wash px-3 py-1.5"
            />
          )
        )}
      </div>
    </fieldset>
  );
}

function asChoice({ options = [] }: Question, given?: Answer): DraftChoice {
  const selected = [...options.keys()].filter((place) =>
    given?.selected.includes(options[place]?.label ?? ""),
  );
  return { selected, text: given?.text ?? "" };
}

export function Questions({
  escalation,
  answer,
}: {
  escalation: Escalation;
  answer?: AnswerState;
}) {
  const { questions = [], kind, title, decision } = escalation;
  const editing = kind === "question" || kind === "blocker" ? answer : undefined;
  const [active, setActive] = useQuestionKeys(questions, editing);
  return [...questions.entries()].map(([index, question]) => (
    <QuestionField
      key={index}
      question={question}
      index={index}
      hasKeys={!!editing && index === active}
      onFocus={() => setActive(index)}
      isTitle={questions.length === 1 && collapseWhitespace(question.question) === title}
      choice={
        editing ? choiceAt(editing.draft, index) : asChoice(question, decision?.answers?.[index])
      }
      onChange={
        editing &&
        ((choice) =>
          editing.update(({ choices }) => ({ choices: { ...choices, [index]: choice } })))
      }
    />
  ));
}
