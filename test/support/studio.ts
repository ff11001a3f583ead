import { afterAll, beforeAll } from "vitest";
import { chain, signUp } from "./client.ts";
import { startStandIn } from "./stand-in.ts";

/** The text inside one of the tags in which a built-in prompt shows a row. */
export const part = ({ prompt }, tag) => new RegExp(`<${tag}>\\n([^]*?)\\n</${tag}>`).exec(prompt)?.[1];

export const imagesIn = ({ body }) =>
  [body.messages.at(-1).content]
    .flat()
    .flatMap((each) => (each.image_url ? [Buffer.from(each.image_url.url.split(",")[1], "base64")] : []));

/** For a test file: a workspace in which each test has a scripted endpoint of its own, so tests can run at once. */
export function studio() {
  const started = [];
  let names = 0;
  const self = {
    api: undefined,
    /** A script may reply with an object under `json`. */
    async endpoint(script) {
      const standIn = await startStandIn(async (call) => {
        const said = await script?.(call);
        return said?.json ? JSON.stringify(said.json) : said;
      });
      started.push(standIn);
      const model = `model${names++}`;
      await self.api.call(
        `PUT W/models/${model}`,
        standIn.endpoint({ model, capabilities: ["text", "vision", "embeddings"] }),
      );
      return { model, calls: standIn.calls };
    },
    /** From rows, or from files as `{name: content}`. */
    async dataset(content) {
      const name = `data${names++}`;
      if (Array.isArray(content)) await self.api.upload(name, content);
      else
        for (const [file, bytes] of Object.entries(content))
          await self.api.call(`POST W/datasets/${name}/files?filename=${file}`, bytes);
      return name;
    },
    async run(pipeline) {
      const run = await self.api.run(pipeline);
      const rejects = (which) => (node) => self.api.rows(run.id, node, `rows=${which}`);
      return {
        ...run,
        pipeline,
        rows: (node = "out") => self.api.rows(run.id, node),
        dropped: rejects("dropped"),
        failed: rejects("failed"),
      };
    },
    /** Runs the content through `[op, params]` steps, each a node named after its operator. */
    async through(content, ...steps) {
      const source = ["in", "dataset", { dataset: await self.dataset(content) }];
      const document = chain(source, ...steps.map(([op, params]) => [op, op, params]), ["out", "output"]);
      return self.run((await self.api.call("POST W/pipelines", document)).id);
    },
  };
  beforeAll(async () => void (self.api = await signUp()));
  afterAll(() => Promise.all(started.map((standIn) => standIn.stop())));
  return self;
}
