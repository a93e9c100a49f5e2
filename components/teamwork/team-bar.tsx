"use client";

import { useQueryClient } from "@tanstack/react-query";
import { AlarmClock, Hand, type LucideIcon, StickyNote, UserRoundPlus } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import {
  assignAction,
  claimAction,
  releaseAction,
  snoozeAction,
} from "@/app/(console)/[org]/escalations/teamwork-actions";
import type { ActionResult } from "@/lib/platform/action-result";
import { shorten } from "@/lib/platform/text";
import type { Assignee } from "@/lib/routing/match";
import { noteSend } from "../answer/sends";
import type { AnswerState, ListNavigation } from "../answer/use-answer";
import { Kbd } from "../commands/kbd";
import { useOverlay } from "../commands/keyboard";
import { type Command, useCommands } from "../commands/registry";
import { callAction } from "../live/call-action";
import { readJson } from "../live/queries";
import type { Review } from "../review/use-review";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { PRIVATE_NOTE_ID } from "./private-notes";
import { snoozeTimes } from "./snooze-times";

type Tool = Command & { key: string; icon: LucideIcon };

interface Props {
  review: Review;
  answer: AnswerState;
  flow: ListNavigation;
  children?: ReactNode;
}

export function TeamBar({ review, answer, flow, children }: Props) {
  const { id, title, erased, status, claimedUntil, snoozedUntil, expiresAt } = review.escalation;
  const { org, person } = useWorkspace();
  const client = useQueryClient();
  const open = useOverlay();
  const isMine = review.assigneeId === person.id;

  async function act(action: () => Promise<ActionResult>, done: string): Promise<void> {
    const outcome = await callAction(action);
    if (outcome.ok) toast.success(done, { id: "answered" });
    else toast.error(`${shorten(title, 40)}: ${outcome.message}`);
    await client.invalidateQueries();
  }

  /** Moves on at once, as an answer does, or the keys meant for the next item would land on this. */
  async function snooze(until: Date): Promise<void> {
    flow.advance();
    noteSend(id, { state: "moving" });
    await act(() => snoozeAction(org, id, until.toISOString()), "Snoozed");
    noteSend(id);
  }

  async function pickAssignee(): Promise<void> {
    open("coming");
    const assignees = await readJson<Assignee[]>(org, `escalations/${id}/assignees`).catch(
      (error: Error) => void toast.error(error.message),
    );
    if (!assignees) return open();
    const commands = [...assignees, undefined].map((to) => ({
      label: to ? `${to.name}${to.type === "team" ? " (team)" : ""}` : "No one",
      run: () =>
        act(() => assignAction(org, id, to?.id ?? null), `Assigned to ${to?.name ?? "no one"}`),
    }));
    open({ title: "Assign to", commands });
  }

  function pickSnooze(): void {
    const commands = snoozeTimes(expiresAt).map(([label, until]) => ({
      label,
      run: () => snooze(until),
    }));
    if (commands.length === 0) toast.error("This escalation expires too soon to be snoozed.");
    else open({ title: "Snooze for everyone", commands });
  }

  const note: Tool = {
    label: "Private note",
    key: "n",
    icon: StickyNote,
    run() {
      answer.update(({ privateNote = "" }) => ({ privateNote }));
      document.getElementById(PRIVATE_NOTE_ID)?.focus();
    },
  };
  const claiming =
    claimedUntil && isMine
      ? { label: "Release", run: () => act(() => releaseAction(org, id), "Released") }
      : { label: "Claim", run: () => act(() => claimAction(org, id), "Claimed for 30 minutes") };
  const snoozing = snoozedUntil
    ? { label: "Unsnooze", run: () => act(() => snoozeAction(org, id, null), "Back in the inbox") }
    : { label: "Snooze", run: pickSnooze };
  const whilePending: Tool[] = [
    { ...claiming, key: "c", icon: Hand },
    { label: "Assign", key: "a", icon: UserRoundPlus, run: pickAssignee },
    { ...snoozing, key: "s", icon: AlarmClock },
  ];
  const tools = [
    ...(status === "pending" ? whilePending : []),
    ...(erased === "everything" ? [] : [note]),
  ];
  useCommands(tools);

  return (
    <div className="-ms-1.5 mt-2 flex flex-wrap gap-0.5">
      {tools.map(({ label, key, icon: Icon, run }) => (
        <Button key={key} variant="quiet" small aria-keyshortcuts={key} onClick={run}>
          <Icon /> {label} <Kbd keys={key} />
        </Button>
      ))}
      {children}
    </div>
  );
}
