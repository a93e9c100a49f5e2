"use client";

import clsx from "clsx";
import { useState } from "react";
import { Kbd } from "../commands/kbd";
import { useCommands } from "../commands/registry";
import { Button } from "../ui/button";
import type { AnswerButton } from "./moves";

// A second click or tap would land on whatever took the button's place, the next item's included.
const SECOND_TAP_MS = 1000;
let lastClickedAt = Number.NEGATIVE_INFINITY;

interface ButtonProps {
  move: AnswerButton;
  disabled: boolean;
  isPicked: boolean;
  isReady: boolean;
}

function MoveButton({ move, disabled, isPicked, isReady }: ButtonProps) {
  const [followsClick] = useState(() => performance.now() - lastClickedAt < SECOND_TAP_MS);
  return (
    <Button
      variant={move.variant}
      disabled={disabled}
      className={clsx(
        isPicked && "outline-2 outline-accent outline-offset-2",
        followsClick && !move.opens && "animate-unclickable",
      )}
      onClick={({ detail }) => {
        if (detail > 1) return;
        if (detail === 1) lastClickedAt = performance.now();
        move.run();
      }}
    >
      {move.label}
      {isReady ? <Kbd keys="mod+Enter" /> : move.digit && <Kbd keys={String(move.digit)} />}
    </Button>
  );
}

/** A digit or the palette picks a verdict, and only Ctrl-Enter sends it. */
export function MoveButtons({ moves, disabled }: { moves: AnswerButton[]; disabled: boolean }) {
  const [picked, pick] = useState<string>();
  const ready =
    moves.find(({ label }) => label === picked) ?? moves.find(({ onShortcut }) => onShortcut);
  useCommands([
    ready && { label: ready.label, key: "mod+Enter", keyOnly: true, run: ready.run },
    !!picked && { label: "Unpick", key: "Escape", keyOnly: true, run: () => pick(undefined) },
    ...moves.map(({ label, digit, opens, run }) => {
      function choose(): void {
        pick(opens ? undefined : label);
        if (opens) run();
      }
      return { label: opens ? label : `Choose: ${label}`, key: digit?.toString(), run: choose };
    }),
  ]);
  return (
    <div className="ms-auto flex flex-wrap justify-end gap-2 @max-md:w-full @max-md:*:grow">
      <p className="sr-only" aria-live="polite">
        {ready?.label === picked && picked && `${picked} is chosen. Control-Enter sends it.`}
      </p>
      {moves.map((move) => (
        <MoveButton
          key={move.label}
          move={move}
          disabled={disabled}
          isPicked={move.label === picked}
          isReady={move === ready}
        />
      ))}
    </div>
  );
}
