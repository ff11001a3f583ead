import type { Item } from "../api/client.ts";
import { toast } from "../ui/index.ts";

export type Delivery = Item<"GET W/pipelines/:pipeline/deliveries">;

export const describeAttempt = ({ status, error }: Delivery["attempts"][number]): string =>
  error ?? `The receiver answered ${status}.`;

/** Says how a message that was just sent fared. */
export function announce({ state, attempts }: Delivery): void {
  const last = attempts.at(-1);
  if (state === "delivered") toast.success("The message was delivered.");
  else toast.error("The message was not delivered.", { description: last && describeAttempt(last) });
}
