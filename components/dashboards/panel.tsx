"use client";

import { createContext, type ReactNode, use } from "react";
import { Card } from "../ui/card";
import { CsvLink } from "../ui/csv-link";

/** The query that the figures on screen came from. */
export const CsvQuery = createContext("");

interface Props {
  title: string;
  explanation: string;
  /** Its name in the export. */
  table: string;
  children: ReactNode;
}

export function Panel({ title, explanation, table, children }: Props) {
  const query = use(CsvQuery);
  return (
    <Card
      title={title}
      description={explanation}
      action={<CsvLink path={`metrics.csv?${query}&table=${table}`} of={title} />}
    >
      {children}
    </Card>
  );
}

export function Panels({ children }: { children: ReactNode }) {
  return <div className="grid grid-cols-1 gap-3 xl:grid-cols-2">{children}</div>;
}

export function EmptyPanel() {
  return (
    <p className="rounded-lg bg-inset px-3 py-6 text-center text-soft">No data in this range.</p>
  );
}

export function Legend({ entries }: { entries: { label: string; colour: string }[] }) {
  return (
    <ul className="mt-3 flex flex-wrap gap-x-4 text-soft text-xs">
      {entries.map(({ label, colour }) => (
        <li key={label} className="flex items-center gap-1.5">
          <span className={`size-2 rounded-sm ${colour}`} /> {label}
        </li>
      ))}
    </ul>
  );
}
