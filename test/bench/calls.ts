import { randomBytes } from "node:crypto";
import { encode } from "fast-png";
import { chain } from "../support/client.ts";
import { startStandIn } from "../support/stand-in.ts";
import { peakMemory, report, timed } from "./measure.ts";

const texts = (count: number, padding = "") =>
  Array.from({ length: count }, (_, n) => ({ text: `row ${n}${padding}` }));

const GENERATE = ["generate", { prompt: "{{ text }}", as: "answer" }] as const;

/** What a model call costs Sluice itself: its rate against a model that answers at once, and its memory. */
export async function calls({ owner, inspectorPort, rows: count = 10_000 }) {
  const standIn = await startStandIn();
  await owner.call(
    "PUT W/models/main",
    standIn.endpoint({
      maxConcurrency: 256,
      capabilities: ["text", "vision", "embeddings"],
      price: { input: 0, output: 0 },
    }),
  );
  const runner = async ([op, params]: readonly [string, object]) => {
    const document = chain(
      ["rows", "dataset", { dataset: "rows" }],
      ["ask", op, { model: "main", ...params }],
      ["out", "output"],
    );
    const { id } = await owner.call("POST W/pipelines", document);
    return async () => {
      const run = await owner.wait((await owner.call(`POST W/pipelines/${id}/runs`)).id, {
        every: 200,
        timeout: 600_000,
      });
      if (run.status !== "succeeded") throw new Error(`The run is ${run.status}.`);
      standIn.calls.length = 0;
    };
  };

  await owner.upload("rows", texts(count));
  const generate = await runner(GENERATE);
  const runs = {
    calls: generate,
    "cached replies": generate,
    "embedded texts": await runner(["embed", { field: "text" }]),
  };
  for (const [name, run] of Object.entries(runs)) report(name, `${Math.round(count / (await timed(run))[1])} a second`);

  standIn.script = () => ({ text: "word ".repeat(1600), delay: 1000 });
  const weigh = async (name: string, run: () => Promise<void>) => {
    standIn.peak = 0;
    const [, megabytes] = await peakMemory(inspectorPort, run);
    report(name, `${megabytes.toFixed(0)} MB, ${standIn.peak} calls at once`, "110 MB", megabytes < 110);
  };
  await owner.upload("rows", texts(300, " lorem ipsum dolor".repeat(7000)));
  await weigh("300 prompts of 125 KB", generate);

  const noise = encode({ width: 1000, height: 1000, channels: 1, data: randomBytes(1e6) });
  const { fields } = await owner.upload("rows", noise, "noise.png");
  const images = [fields.find(({ type }) => type.kind === "image").name];
  await weigh(
    "64 prompts with an image of 1 MB",
    await runner(["generate", { prompt: "Describe it.", as: "answer", n: 64, images }]),
  );
  await standIn.stop();
}
