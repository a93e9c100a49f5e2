"use client";

import clsx from "clsx";
import { useState } from "react";
import { Kbd } from "../commands/kbd";
import { useCommands } from "../commands/registry";
import { Button } from "../ui/button";
import type { Move } from "./moves";

// A second click or tap would land on whatever took the button's place, the next item's included.
const DOUBLE_TAP_MS = 350;
let lastClickedAt = Number.NEGATIVE_INFINITY;

/** A digit or the palette picks a verdict, and only Ctrl-Enter sends it. */
export function MoveButtons({ moves, disabled }: { moves: Move[]; disabled: boolean }) {
  const [picked, pick] = useState<string>();
  const [followsClick] = useState(() => performance.now() - lastClickedAt < DOUBLE_TAP_MS);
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
    <div
      className={clsx(
        "ms-auto flex flex-wrap justify-end gap-2 @max-md:w-full @max-md:*:grow",
        followsClick && "animate-unclickable",
      )}
    >
      <p className="sr-only" aria-live="polite">
        {picked && `${picked} is chosen. Control-Enter sends it.`}
      </p>
      {moves.map((move) => (
        <Button
          key={move.label}
          variant={move.variant}
          disabled={disabled}
          className={clsx(move.label === picked && "outline-2 outline-accent outline-offset-2")}
          onClick={({ detail }) => {
            if (detail > 1) return;
            if (detail === 1) lastClickedAt = performance.now();
            move.run();
          }}
        >
          {move.label}
          {move === ready ? (
            <Kbd keys="mod+Enter" />
          ) : (
            move.digit && <Kbd keys={String(move.digit)} />
          )}
        </Button>
      ))}
    </div>
  );
}
