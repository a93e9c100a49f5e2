import { Square, SquareCheck } from "lucide-react";
import { Button } from "../ui/button";

interface Props {
  label: string;
  on: boolean;
  onClick: () => void;
}

export function FeedbackToggle({ label, on, onClick }: Props) {
  return (
    <Button variant="quiet" small aria-pressed={on} onClick={onClick} className="font-normal">
      {on ? <SquareCheck /> : <Square className="opacity-60" />}
      {label}
    </Button>
  );
}
