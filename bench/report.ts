import type { Contender } from "./contenders";
import { type Figures, median } from "./measures";

export type Rounds = Record<Contender, Figures[]>;
type Medians = Record<Contender, number>;
type Summary = Record<keyof Figures, Medians>;

const rounded = (value: number) => Number(value.toFixed(value < 100 ? 2 : 0));

export function describe({ raises, roundTrips, wakeP50 }: Figures): string {
  return `${rounded(raises)} raises/s, ${rounded(roundTrips)} round trips/s, wake ${rounded(wakeP50)} ms`;
}

export function summarize(rounds: Rounds): Summary {
  function medians(figure: keyof Figures): Medians {
    const of = (name: Contender) => rounded(median(rounds[name].map((round) => round[figure])));
    return { holdpoint: of("holdpoint"), dbos: of("dbos"), bare: of("bare") };
  }
  return {
    raises: medians("raises"),
    roundTrips: medians("roundTrips"),
    wakeP50: medians("wakeP50"),
  };
}

function row({ holdpoint, dbos, bare }: Medians) {
  return {
    Holdpoint: holdpoint,
    DBOS: dbos,
    Bare: bare,
    "Holdpoint ÷ DBOS": rounded(holdpoint / dbos),
    "Holdpoint ÷ bare": rounded(holdpoint / bare),
  };
}

export function printTable({ raises, roundTrips, wakeP50 }: Summary): void {
  console.table({
    "Raises a second": row(raises),
    "Round trips a second": row(roundTrips),
    "Idle wake, p50 ms": row(wakeP50),
  });
}
