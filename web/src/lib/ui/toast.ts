import { toast } from "svelte-sonner";
import { messageOf } from "../api/client.ts";

export { toast };

/** A toast holds plain text, so a message's `names` are put in quotes. */
export const toastError = (message: string): void => void toast.error(message.replaceAll(/`([^`\n]+)`/g, "“$1”"));

/** Does what a click asked for, and shows a failure as a toast. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    toastError(messageOf(error));
  }
}
