import { Fatal, type SourceLogic } from "../../pipeline/logic.ts";
import { messageOf } from "../job.ts";
import { rest, tired } from "../pace.ts";
import type { Barrier } from "./barrier.ts";

function* rowsOf(logic: SourceLogic) {
  try {
    yield* logic.rows();
  } catch (error) {
    throw new Fatal(messageOf(error));
  }
}

export async function runSource(logic: SourceLogic, { run, node }: Barrier): Promise<void> {
  await run.step(async (out) => {
    let made = 0;
    const onward = { fate: "route", detail: node.ports[0]! } as const;
    for (const row of rowsOf(logic).take(run.job.limit ?? Infinity)) {
      out.settle(node.id, onward, { id: `${node.id}:${++made}`, trail: "" }, JSON.stringify(row));
      if (out.full) await out.flush();
      if (tired()) await rest();
    }
    if (node.inputs.length === 0) out.counts.of(node.id).in = made;
  });
}
