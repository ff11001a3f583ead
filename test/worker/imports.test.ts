import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { client, jsonl, signUp, until } from "../support/client.ts";
import { imported, sendInParts } from "../support/files.ts";
import { startServer } from "../support/server.ts";

let user;
beforeEach(async () => {
  user = await signUp();
});

const stored = async () => (await user.call("GET W/quotas")).storage.used;
const lines = (count) => jsonl(Array.from({ length: count }, (_, id) => ({ id, text: `é${"word ".repeat(800)}` })));

describe("a file in parts", () => {
  test("is read after a kill in the middle, with no row lost or doubled", async () => {
    let server = await startServer();
    const first = server;
    try {
      const owner = await signUp({ url: server.url });
      const text = lines(12_000);
      const job = await sendInParts(owner, "big", "big.jsonl", new Blob([text]));
      expect(job).toMatchObject({ parts: 2, status: "reading" });
      await until(async () => (await owner.call(`GET W/imports/${job.id}`)).rows > 5000, { every: 5 });
      await server.kill();
      server = await startServer({ port: server.port, data: server.data });
      const again = client(owner);
      expect(await imported(again, job)).toMatchObject({ status: "succeeded", rows: 12_000, progress: 1 });
      expect((await again.text("GET W/datasets/big/download")) === text).toBe(true);
      expect(await again.call("GET W/datasets/big")).toMatchObject({ version: 1 });
    } finally {
      await server.kill();
      await first.stop();
    }
  });

  test("that is broken fails by its line, and leaves nothing", async () => {
    const before = await stored();
    const job = await imported(user, await sendInParts(user, "d", "d.jsonl", new Blob([lines(1500), "{oops\n"])));
    expect(job).toMatchObject({ status: "failed", error: { message: expect.stringMatching(/^d.jsonl: Line 1501 /) } });
    await until(async () => (await stored()) === before);
    await expect(user.call("GET W/datasets/d")).rejects.toThrow("404");
  });

  test("is refused at once if it is too large, of no known format, or lacks a part", async () => {
    const start = (filename, size) => user.call("POST W/datasets/d/imports", { filename, size });
    await expect(start("a.xlsx", 2 ** 30)).rejects.toThrow(/413.*XLSX files may be at most/);
    await expect(start("a.exe", 10)).rejects.toThrow("415");
    const { id } = await start("a.csv", 10);
    await expect(user.call(`PUT W/imports/${id}/parts/1`, "short")).rejects.toThrow("must be 10 bytes");
    await expect(user.call(`POST W/imports/${id}/complete`, {})).rejects.toThrow("have not arrived: 1");
    expect(await user.call(`DELETE W/imports/${id}`)).toMatchObject({ status: "cancelled" });
  });
});

describe("a URL", () => {
  let [site, origin, csv] = [];
  beforeAll(async () => {
    site = createServer(({ url }, reply) => {
      const path = url.replace(/\?.*/, "");
      if (path === "/moved") reply.writeHead(302, { Location: "/rows.csv" }).end();
      else if (path === "/loop") reply.writeHead(302, { Location: "/loop" }).end();
      else if (path === "/rows.csv") reply.writeHead(200, { "Content-Encoding": "gzip" }).end(gzipSync(csv));
      else if (path === "/page.csv") reply.writeHead(200, { "Content-Type": "text/html" }).end("<p>Sign in");
      else if (path === "/cut.jsonl")
        reply.writeHead(200, { "Content-Length": 999 }).write("{}\n", () => reply.destroy());
      else reply.writeHead(404).end();
    }).listen(0, "127.0.0.1");
    await once(site, "listening");
    origin = `http://127.0.0.1:${site.address().port}`;
  });
  afterAll(() => site.close());

  const fetchAt = (path) => user.call("POST W/datasets/d/url", { url: origin + path });

  test("is followed, remembered without showing its query, and fetched anew", async () => {
    csv = "id\n1\n";
    expect(await fetchAt("/moved?token=secret")).toMatchObject({ rows: 1, urls: 1 });
    expect((await user.call("GET W/datasets/d/files")).items).toMatchObject([
      { name: "rows.csv", url: `${origin}/moved` },
    ]);
    csv = "id\n1\n2\n";
    expect(await user.call("POST W/datasets/d/refresh", {})).toMatchObject({ rows: 2, version: 2, files: 1 });
    await Promise.all([1, 2, 3, 4].map(() => user.call("POST W/datasets/d/refresh", {})));
    expect(await user.call("GET W/datasets/d")).toMatchObject({ rows: 2, files: 1 });
    csv = "";
    await expect(user.call("POST W/datasets/d/refresh", {})).rejects.toThrow("holds no rows");
  });

  test("can be imported in the background", async () => {
    csv = "id\n1\n2\n3\n";
    const job = await imported(user, await user.call("POST W/datasets/d/imports", { url: `${origin}/moved` }));
    expect(job).toMatchObject({ status: "succeeded", filename: "rows.csv", rows: 3 });
  });

  test.each([
    ["/gone.csv", "status 404"],
    ["/loop", "redirects more than"],
    ["/page.csv", "gives a web page"],
    ["/cut.jsonl", "broke off"],
  ])("%s is refused with the cause", (path, cause) => expect(fetchAt(path)).rejects.toThrow(cause));
});
