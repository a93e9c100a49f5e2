import { useRouter } from "next/navigation";
import { toast } from "sonner";

/** What a settings form does once it is stored. */
export function useSaved(): () => void {
  const router = useRouter();
  return () => {
    toast.success("Saved");
    router.refresh();
  };
}
