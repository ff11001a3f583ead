import type { Reply } from "../api/client.ts";

export type Triggers = Reply<"GET W/pipelines/:pipeline/triggers">;
export type Webhook = Triggers["webhooks"][number];
export type Schedule = Triggers["schedules"][number];
export type RunNotice = Triggers["notices"][number];

/** What each part of the panel is given. */
export interface PartProps {
  at: { workspace: string; pipeline: string };
  triggers: Triggers;
  reload: () => Promise<void>;
}
