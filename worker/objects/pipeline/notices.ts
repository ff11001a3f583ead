import type { NoticeSettings } from "../../actions/triggers/shapes.ts";
import type { PipelineHost } from "../pipeline.ts";
import { Hooks } from "./hooks.ts";

/** The URLs that are told when a run stops. */
export class Notices extends Hooks<NoticeSettings> {
  constructor(host: PipelineHost) {
    super(host, "notice");
  }

  /** Called once each time that a run ends or pauses. */
  runStopped(_run: string): void {}
}
