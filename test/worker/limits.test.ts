import { randomUUID } from "node:crypto";
import { gzipSync } from "node:zlib";
import { PDFDocument } from "pdf-lib";
import { beforeAll, describe, expect, test } from "vitest";
import { chain, jsonl, signUp } from "../support/client.ts";
import { pngOf } from "../support/files.ts";
import { fromBothSides, MIB, sized, times } from "../support/limits.ts";
import { startReceiver } from "../support/receiver.ts";
import { openSocket } from "../support/socket.ts";
import { post } from "../support/webhooks.ts";

const GIB = 1024 * MIB;

let owner;
beforeAll(async () => {
  owner = await signUp();
  await owner.upload("rows", [{ text: "one" }]);
});

async function pipelineOf(dataset, ...nodes) {
  const document = chain(["in", "dataset", { dataset }], ...nodes, ["out", "output"]);
  return (await owner.call("POST W/pipelines", document)).id;
}

async function answerTo(responding) {
  const response = await responding;
  const body = await response.json();
  expect(response.status).toBeLessThan(500);
  if (body.error) throw new Error(body.error.message);
  return body;
}

const ask = (...request) => answerTo(owner.send(...request));

/** Uploads a file as a new dataset. One that is refused must have left none. */
async function uploaded(filename, content) {
  const name = `d${randomUUID()}`;
  return ask(`PUT W/datasets/${name}?filename=${filename}`, content).catch(async (error) => {
    expect((await owner.send(`GET W/datasets/${name}`)).status).toBe(404);
    throw error;
  });
}

/** An attempt that makes things until there are so many, and goes on from where the last one stopped. */
function making(make, made = 0) {
  return async (count) => {
    while (made < count) await Promise.all(times(Math.min(10, count - made), () => make(made++)));
  };
}

describe("how many there may be", () => {
  let other, P;
  beforeAll(async () => {
    other = await signUp();
    P = `W/pipelines/${await pipelineOf("rows")}`;
  });
  const endpoint = { provider: "openai-compatible", baseUrl: "http://127.0.0.1:1", model: "none" };
  const setting = (name) => async (value) =>
    expect(await ask("PUT W/models/m0", { ...endpoint, [name]: value })).toMatchObject({ [name]: value });

  fromBothSides([
    ["model endpoints", 200, "200 model endpoints", making((n) => ask(`PUT W/models/m${n}`, endpoint))],
    ["calls at once", 1000, "1000", setting("maxConcurrency")],
    ["seconds for a call", 3600, "3600", setting("timeoutSeconds")],
    ["webhooks", 20, "20 webhooks", making(() => ask(`POST ${P}/webhooks`, {}))],
    ["schedules", 20, "20 schedules", making(() => ask(`POST ${P}/schedules`, { cron: "0 3 1 1 *" }))],
    ["notices", 20, "20 notices", making(() => ask(`POST ${P}/notices`, { url: endpoint.baseUrl }))],
    [
      "imports under way",
      20,
      "20 imports",
      making(() => answerTo(other.send("POST W/datasets/d/imports", { filename: "a.csv", size: 1 }))),
    ],
  ]);
});

test.for([
  ["keys", "W/keys", 500, "500 keys"],
  ["workspaces", "/api/workspaces", 100, "100 workspaces"],
])("the limit on %s is exact, even for requests that come at once", async ([, path, most, refusal]) => {
  const other = await signUp();
  const make = () => answerTo(other.send(`POST ${path}`, { name: "One" }));
  const count = async () => (await other.call(`GET ${path}`)).items.length;
  await making(make, await count())(most - 3);
  const refused = (await Promise.allSettled(times(8, make))).flatMap(({ reason }) => reason?.message ?? []);
  expect([refused, await count()]).toEqual([Array(5).fill(expect.stringContaining(refusal)), most]);
});

describe("a request", () => {
  const padded = (body, size) => JSON.stringify(body).padEnd(size);
  fromBothSides([
    [
      "over REST",
      10 * MIB,
      "10,485,760 bytes",
      async (size) => expect((await ask("POST W/pipelines", padded({ name: "Large" }, size))).version).toBeDefined(),
    ],
    [
      "over MCP",
      10 * MIB,
      "10,485,760 bytes",
      async (size) => {
        const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
        const body = padded({ jsonrpc: "2.0", id: 1, method: "tools/list" }, size);
        const response = await (await owner.withKey()).send("POST /mcp", body, headers);
        if (response.ok) expect(await response.text()).toContain("edit_pipeline");
        else await answerTo(response);
      },
    ],
    [
      "on the socket",
      2e6,
      "2000000 characters",
      async (size) => {
        const { socket, next, close } = await openSocket(owner, await pipelineOf("rows"));
        socket.send(
          padded(
            { type: "edit", id: "a", baseVersion: 1, mutations: [{ type: "rename_pipeline", name: "New" }] },
            size,
          ),
        );
        const { error } = await next(({ type }) => type === "change" || type === "rejected").finally(close);
        if (error) throw new Error(error.message);
      },
    ],
  ]);
});

describe("a file", () => {
  const DECLARED = {
    jsonl: 10 * GIB,
    json: 10 * GIB,
    csv: 10 * GIB,
    tsv: 10 * GIB,
    zip: GIB,
    xlsx: 100 * MIB,
    pdf: 32 * MIB,
  };
  fromBothSides([
    ...Object.entries(DECLARED).map(([extension, most]) => [
      `the declared size of ${extension}`,
      most,
      /files may be at most \d+ [MG]iB/,
      async (size) => {
        const { id, parts } = await ask("POST W/datasets/d/imports", { filename: `a.${extension}`, size });
        await ask(`DELETE W/imports/${id}`);
        expect(parts).toBe(Math.ceil(size / (32 * MIB)));
      },
    ]),
    [
      "a row",
      8 * MIB,
      "larger than 8 MiB",
      async (size) => expect((await uploaded("a.jsonl", jsonl([{}, sized(size)]))).rows).toBe(2),
    ],
    [
      "an image",
      10 * MIB,
      "at most 10 MiB",
      async (size) => expect((await uploaded("a.png", Buffer.concat([pngOf()], size))).rows).toBe(1),
    ],
    [
      "the pages of a PDF",
      3000,
      "3000 pages",
      async (pages) => {
        const pdf = await PDFDocument.create();
        times(pages, () => pdf.insertPage(0));
        expect((await uploaded("a.pdf", await pdf.save({ useObjectStreams: false }))).rows).toBe(1);
      },
    ],
  ]);

  test("at a URL is refused unread if it declares over 1 GiB", async () => {
    const site = await startReceiver(() => ({ headers: { "content-length": GIB + 1 }, body: "{}\n" }));
    await expect(ask("POST W/datasets/d/url", { url: `${site.url}/a.jsonl` })).rejects.toThrow("larger than 1 GiB");
  });

  test("has the image of a page drawn at 1,400 pixels, however large the page is", async () => {
    const pdf = await PDFDocument.create();
    pdf.addPage([14_000, 7000]).drawText("Poster");
    const { name } = await uploaded("a.pdf", await pdf.save());
    const run = await owner.run(await pipelineOf(name, ["read", "read_document", { page_image: true }]));
    const [{ page_image }] = await owner.rows(run.id, "out");
    const png = Buffer.from(await (await owner.send(`GET W/file?key=${page_image.$file}`)).bytes());
    expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1400, 700]);
  });
});

describe("a post to a webhook", () => {
  let P, webhook;
  beforeAll(async () => {
    P = `W/pipelines/${await pipelineOf("rows")}`;
    webhook = await owner.call(`POST ${P}/webhooks`, { dataset: "rows", bearer: true });
  });
  const posted = (body, wait = 120) => answerTo(post(webhook, body, { wait }));
  const ofRows = (count, text = "") => ({ rows: times(count, () => ({ text })) });

  fromBothSides([
    [
      "its size",
      10 * MIB,
      "10,485,760 bytes",
      async (size) => expect((await posted(JSON.stringify(ofRows(1)).padEnd(size))).rows.out).toBe(1),
    ],
    ["its rows", 100_000, "100000", async (count) => expect((await posted(ofRows(count))).rows.out).toBe(count)],
    [
      "its file once read, in MiB",
      [19, 21],
      "20 MiB",
      async (count) => {
        const body = Buffer.concat(Array(count).fill(gzipSync(jsonl([sized(MIB)]))));
        const headers = { authorization: `Bearer ${webhook.secret}` };
        const posting = fetch(`${webhook.url}?wait=120&filename=a.jsonl.gz`, { method: "POST", headers, body });
        expect((await answerTo(posting)).rows.out).toBe(count);
      },
    ],
    ["its wait", 120, "120", async (wait) => expect((await posted(ofRows(1), wait)).status).toBe("succeeded")],
    [
      "its rate",
      6000,
      "6000",
      async (perMinute) =>
        expect(await ask(`PATCH ${P}/webhooks/${webhook.id}`, { perMinute })).toMatchObject({
          perMinute,
        }),
    ],
  ]);

  test.for([
    [10_000, 0, true],
    [10_001, 0, false],
    [1, 4_999_000, true],
    [1, 5_000_000, false],
  ])("of %i rows of %i characters has them in the reply: %s", async ([count, length, has]) => {
    const { outputs, downloads } = await posted(ofRows(count, "x".repeat(length)));
    expect([outputs?.out.length, downloads.out]).toEqual([has ? count : undefined, expect.any(String)]);
  });
});

describe("the rows of a run", () => {
  const runOn = async (rows) => {
    const pipeline = await pipelineOf((await uploaded("a.jsonl", jsonl(rows))).name);
    return { P: `W/pipelines/${pipeline}`, N: `W/runs/${(await owner.run(pipeline)).id}/nodes/out` };
  };
  const numbered = (count) => times(count, (n) => ({ n }));
  let many;
  beforeAll(async () => void (many = await runOn(numbered(50_000))));

  fromBothSides([
    [
      "on a page",
      1000,
      "1000",
      async (limit) => expect((await ask(`GET ${many.N}/rows?limit=${limit}`)).items).toHaveLength(limit),
    ],
    [
      "in a preview",
      1000,
      "1000",
      async (rows) => expect((await ask(`POST ${many.P}/preview`, { rows })).sources.in.read).toBe(rows),
    ],
    [
      "as corrected",
      524_288,
      "524288 characters",
      async (length) => {
        const reviews = [{ id: "in:1", verdict: "corrected", row: sized(length) }];
        await ask(`POST ${many.N}/reviews`, { reviews });
        expect((await ask(`GET ${many.N}/reviews`)).items).toMatchObject(reviews);
      },
    ],
  ]);

  test("are all in a profile up to 50,000, and sampled evenly past that", async () => {
    expect((await ask(`GET ${many.N}/profile`)).rowsSeen).toBe(50_000);
    const { rowsSeen, fields } = await ask(`GET ${(await runOn(numbered(50_001))).N}/profile`);
    expect(rowsSeen).toBeLessThan(50_000);
    expect(fields[0].numbers.max).toBeGreaterThan(48_000);
  });

  test("are cut short at 8 MiB on a page, and to what fits in a preview", async () => {
    const { P, N } = await runOn(Array(9).fill(sized(MIB)));
    expect((await ask(`GET ${N}/rows`)).items).toHaveLength(8);
    expect((await ask(`POST ${P}/preview`, { show: 0 })).sources.in).toEqual({ read: 7, total: 9 });
  });
});
