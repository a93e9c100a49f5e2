import clsx from "clsx";

export function Skeleton({ className }: { className: string }) {
  return <div className={clsx("rounded bg-hover motion-safe:animate-pulse", className)} />;
}
