import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const VARIANTS = {
  primary: "bg-accent-fill text-on-fill shadow-xs enabled:hover:brightness-110",
  plain:
    "border border-edge bg-raised shadow-xs hover:bg-hover aria-pressed:border-accent aria-pressed:bg-accent-wash aria-pressed:text-accent",
  danger: "border border-edge bg-raised text-danger shadow-xs enabled:hover:bg-danger-wash",
  quiet:
    "text-soft hover:bg-hover hover:text-ink aria-pressed:bg-accent-wash aria-pressed:text-accent",
};

interface Look {
  variant?: keyof typeof VARIANTS;
  small?: boolean;
}

export function buttonClass({ variant = "plain", small }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium disabled:opacity-50 [&>svg]:size-3.5",
    small ? "h-6 px-1.5 text-xs pointer-coarse:h-8" : "h-8 px-3 pointer-coarse:h-10",
    VARIANTS[variant],
  );
}

export function Button({ variant, small, className, ...props }: ComponentProps<"button"> & Look) {
  return (
    <button type="button" className={clsx(buttonClass({ variant, small }), className)} {...props} />
  );
}

export function IconButton({
  icon: Icon,
  label,
  className,
  ...props
}: ComponentProps<"button"> & { icon: LucideIcon; label: string }) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(
        "grid size-7 pointer-coarse:size-9 shrink-0 place-items-center rounded-md text-soft hover:bg-hover hover:text-ink",
        className,
      )}
      {...props}
    >
      <Icon className="size-4" />
    </button>
  );
}
