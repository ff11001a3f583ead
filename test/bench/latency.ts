import { equal } from "node:assert/strict";
import { chain } from "../support/client.ts";
import { openSocket } from "../support/socket.ts";
import { cleaningPipeline, uploadCorpus } from "./cleaning.ts";
import { median, quantile, report, timed } from "./measure.ts";

const NODES = 50;
const SOCKETS = 200;

function line(name: string, seconds: number[], most: number): void {
  const [middle, p95] = [1000 * median(seconds), 1000 * quantile(seconds, 0.95)];
  report(
    name,
    `p95 ${p95.toFixed(1)} ms, median ${middle.toFixed(1)} ms, of ${seconds.length}`,
    `${most} ms`,
    p95 <= most,
  );
}

export async function previews({ owner, folder, rows = 100_000 }) {
  await uploadCorpus(owner, folder, rows);
  const { id } = await owner.call("POST W/pipelines", cleaningPipeline("clean"));
  const seconds = [];
  for (let attempt = 0; attempt < 100; attempt++) {
    const [preview, took] = await timed(() => owner.call(`POST W/pipelines/${id}/preview`, {}));
    equal(preview.nodes.tidy.after.length, 20);
    seconds.push(took);
  }
  line(`preview, ${rows.toLocaleString("en")} rows`, seconds, 100);
}

/** Times edits from when the first socket sends one until the last of them has the change. */
async function timeEdits(sockets, goOn: (edits: number) => boolean | Promise<boolean>) {
  const seconds = [];
  const [sender] = sockets;
  while (await goOn(seconds.length)) {
    const id = crypto.randomUUID();
    const last = sender.messages.findLast(({ type }) => type === "change" || type === "snapshot");
    const arrivals = sockets.map(
      ({ socket }) =>
        new Promise<void>((arrived) => {
          socket.onmessage = ({ data }) => data.includes(id) && arrived();
        }),
    );
    const mutations = [
      { type: "set_params", id: "step1", params: { where: `id > -${Math.ceil(Math.random() * 1e9)}` } },
    ];
    const [, took] = await timed(() => {
      sender.send({ type: "edit", id, baseVersion: last.version ?? last.state.version, mutations });
      return Promise.all(arrivals);
    });
    equal(sender.messages.findLast((message) => message.id === id).type, "change");
    seconds.push(took);
  }
  return seconds;
}

export async function edits({ owner, folder, rows = 100_000 }) {
  await uploadCorpus(owner, folder, rows);
  const steps = Array.from({ length: NODES - 2 }, (_, at) =>
    at % 2
      ? [`step${at}`, "filter", { where: "meta.stars >= 1" }]
      : [`step${at}`, "derive", { fields: { [`size${at}`]: "text.length" } }],
  );
  const { id } = await owner.call(
    "POST W/pipelines",
    chain(["corpus", "dataset", { dataset: "corpus" }], ...steps, ["out", "output"]),
  );
  const sockets = [await openSocket(owner, id)];
  line(`edit, ${NODES} nodes`, await timeEdits(sockets, (done) => done < 300), 10);
  while (sockets.length < SOCKETS) sockets.push(await openSocket(owner, id));
  line(`edit, to ${SOCKETS} sockets`, await timeEdits(sockets, (done) => done < 100), 50);
  for (const socket of sockets.splice(1)) socket.close();

  const busy = await owner.call("POST W/pipelines", cleaningPipeline("near"));
  const during = [];
  while (during.length < 100) {
    const run = await owner.call(`POST W/pipelines/${busy.id}/runs`, {});
    let running = true;
    void owner.wait(run.id, { every: 200 }).finally(() => (running = false));
    during.push(...(await timeEdits(sockets, () => running)));
  }
  line("edit, during a run", during, 250);
  sockets[0].close();
}
