import { toast } from "svelte-sonner";
import { messageOf } from "../api/client.ts";

export { toast };

/** Does what a click asked for, and shows a failure as a toast. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    toast.error(messageOf(error));
  }
}
