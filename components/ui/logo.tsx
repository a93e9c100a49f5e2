export function Logo() {
  return (
    <svg viewBox="0 0 32 32" className="size-6 shrink-0" aria-hidden="true">
      <rect width="32" height="32" rx="8" className="fill-accent-fill" />
      <path d="M11 9v14M21 9v14" className="stroke-on-fill" strokeWidth="3" strokeLinecap="round" />
      <circle cx="16" cy="16" r="2" className="fill-on-fill" />
    </svg>
  );
}
