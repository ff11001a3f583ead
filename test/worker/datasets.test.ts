import { gzipSync, zstdCompressSync } from "node:zlib";
import { unzipSync } from "fflate";
import { beforeEach, describe, expect, test } from "vitest";
import { describeSchema } from "../../worker/fields/types.ts";
import { client, jsonl, parseLines, signUp, until } from "../support/client.ts";
import { csvOf, docxOf, parquetOf, pdfOf, pngOf, recordsOf, xlsxOf } from "../support/files.ts";

let user;
beforeEach(async () => {
  user = await signUp();
});

const rowsOf = async (name, query = "") => parseLines(await user.text(`GET W/datasets/${name}/download${query}`));
const bytesAt = async (route) => new Uint8Array(await (await user.send(route)).arrayBuffer());
const stored = async () => (await user.call("GET W/quotas")).storage.used;
const add = (name, filename, content) => user.call(`POST W/datasets/${name}/files?filename=${filename}`, content);
const many = (count) => Array.from({ length: count }, (_, id) => ({ id, text: `Zoë ${"word ".repeat(100)}${id}` }));

describe("uploads and downloads", () => {
  test("every table format is read by the Worker itself", async () => {
    const rows = many(3);
    const files = {
      "a.jsonl.gz": gzipSync(jsonl(rows)),
      "a.json": JSON.stringify(rows),
      "a.csv": Buffer.from(csvOf(recordsOf(rows), ";"), "latin1"),
      "a.tsv": Buffer.from(`\ufeff${csvOf(recordsOf(rows), "\t")}`, "utf16le"),
      "a.xlsx": xlsxOf({ Rows: recordsOf(rows) }),
      "a.parquet": parquetOf(rows, { codec: "ZSTD", compressors: { ZSTD: zstdCompressSync } }),
    };
    for (const [filename, content] of Object.entries(files)) {
      expect(await user.upload("t", content, filename)).toMatchObject({ name: "t", rows: 3 });
      expect(await rowsOf("t")).toEqual(rows);
    }
  });

  test("F1: digits survive a page and every export", async () => {
    const line = '{"id":8123456789012345671}';
    await user.upload("ids", line);
    expect(await user.text("GET W/datasets/ids/rows")).toContain(line);
    for (const format of ["jsonl", "csv", "parquet"]) {
      await user.upload("again", await bytesAt(`GET W/datasets/ids/download?format=${format}`), `a.${format}`);
      expect(await user.text("GET W/datasets/again/download")).toBe(`${line}\n`);
    }
  });

  test("a file of several shards is paged, profiled and downloaded in order", async () => {
    const rows = many(10_000);
    await user.upload("big", csvOf(recordsOf(rows)), "big.csv");
    const { items, total } = await user.call("GET W/datasets/big/rows?offset=3800&limit=1000");
    expect([total, items.map(({ row }) => row)]).toEqual([10_000, rows.slice(3800, 4800)]);
    expect((await user.call("GET W/datasets/big/profile")).fields[0].numbers).toMatchObject({ min: 0, max: 9999 });
    expect(await user.text("GET W/datasets/big/download")).toBe(jsonl(rows));
  });

  test("F7: a broken line is refused, and leaves the earlier version and no bytes", async () => {
    await user.upload("d", [{ id: 1 }]);
    const before = await stored();
    const reply = await user.send(
      "PUT W/datasets/d?filename=new.jsonl",
      `${jsonl(many(7000))}{"id": oops}\n${jsonl(many(9000))}`,
    );
    expect([reply.status, (await reply.json()).error.message]).toEqual([
      422,
      expect.stringMatching(/^new.jsonl: Line 7001 /),
    ]);
    await expect(user.upload("d", "")).rejects.toThrow("holds no rows");
    expect([await rowsOf("d"), await stored()]).toEqual([[{ id: 1 }], before]);
  });

  test("settings come in the query", async () => {
    const { fields } = await user.call(
      "PUT W/datasets/d?filename=a.txt&format=tsv&columns=en&columns=fr",
      "cat\tchat\n",
    );
    expect(describeSchema(fields)).toBe("en: text, fr: text");
  });
});

describe("many files", () => {
  test("are added, replaced by name and removed, and a bad one fails alone", async () => {
    await add("docs", "a.md", "# One");
    await add("docs", "b.docx", docxOf(["Two"]));
    await expect(add("docs", "c.pdf", "not a PDF")).rejects.toThrow(/422.*c\.pdf: /);
    await add("docs", "d.pdf", await pdfOf("Four"));
    const { fields } = await add("docs", "a.md", "# Uno");
    expect(describeSchema(fields)).toBe("file: file, name: text, text: text?");
    expect((await rowsOf("docs")).map(({ name, text }) => [name, text])).toEqual([
      ["a.md", "# Uno"],
      ["b.docx", "Two"],
      ["d.pdf", undefined],
    ]);
    const left = await user.call("DELETE W/datasets/docs/files/d.pdf");
    expect([left.rows, describeSchema(left.fields)]).toEqual([2, "file: file, name: text, text: text"]);
  });

  test("that arrive at once all get in", async () => {
    await Promise.all(Array.from({ length: 12 }, (_, i) => add("pictures", `${i}.png`, pngOf(i))));
    const entries = unzipSync(await bytesAt("GET W/datasets/pictures/download?format=zip"));
    const rows = parseLines(new TextDecoder().decode(entries["rows.jsonl"]));
    expect(rows).toHaveLength(12);
    for (const { file, name } of rows) expect(entries[file]).toEqual(pngOf(parseInt(name)));
  });

  test("T4: only a plain picture is served in place, whatever its row or name claims", async () => {
    await add("d", "a.png", pngOf());
    await add("d", "b.html", "<script>run()</script>");
    const [image, page] = await Promise.all(
      (await rowsOf("d")).map(({ file }) => user.send(`GET W/file?key=${file.$file}&name=x%0D%0A".png`)),
    );
    expect(image.headers.get("content-type")).toBe("image/png");
    expect(Object.fromEntries(page.headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": expect.stringMatching(/^attachment; filename="x___.png"/),
      "content-security-policy": expect.stringContaining("sandbox"),
    });
    expect((await user.send("GET W/file?key=../../other")).status).toBe(404);
  });

  test("rows that refer to another dataset's file keep it when that dataset goes", async () => {
    const empty = await stored();
    await add("first", "a.png", pngOf(9));
    await user.upload("second", await user.text("GET W/datasets/first/download"));
    const both = await stored();
    await user.call("DELETE W/datasets/first");
    await until(async () => (await stored()) < both);
    expect(await bytesAt(`GET W/file?key=${(await rowsOf("second"))[0].file.$file}`)).toEqual(pngOf(9));
    await user.call("DELETE W/datasets/second");
    await until(async () => (await stored()) === empty);
  });
});

describe("versions", () => {
  test("an earlier one can be read and restored", async () => {
    await user.upload("d", [{ n: 1 }]);
    await user.upload("d", [{ n: 2 }]);
    expect(await rowsOf("d", "?version=1")).toEqual([{ n: 1 }]);
    await user.call("POST W/datasets/d/restore", { version: 1 });
    expect(await rowsOf("d")).toEqual([{ n: 1 }]);
    expect((await user.call("GET W/datasets/d/versions")).items.map(({ version }) => version)).toEqual([3, 2, 1]);
  });

  test("a deleted dataset's name starts afresh", async () => {
    await user.upload("d", [{ n: 1 }]);
    await user.call("DELETE W/datasets/d");
    await expect(user.call("GET W/datasets/d")).rejects.toThrow("404");
    expect(await user.upload("d", [{ n: 2 }])).toMatchObject({ version: 1, rows: 1 });
  });
});

describe("posted rows", () => {
  const post = (body) => user.call("POST W/datasets/d/rows", body);

  test("are appended, upserted by key, or replace the rest", async () => {
    expect(describeSchema((await post({ rows: [], fields: ["id"] })).fields)).toBe("id: unknown");
    await post({
      rows: [
        { id: 1, v: "a" },
        { id: 2, v: "a" },
      ],
    });
    const { fields } = await post({
      rows: [
        { id: 1, v: "b" },
        { id: "1", v: "c" },
        { id: 1, v: "d" },
      ],
      mode: "upsert",
      key: "id",
    });
    expect(await rowsOf("d")).toEqual([
      { id: 2, v: "a" },
      { id: "1", v: "c" },
      { id: 1, v: "d" },
    ]);
    expect(describeSchema(fields)).toBe("id: mixed, v: text");
    await expect(post({ rows: [{ id: 5 }, { v: "e" }], mode: "upsert", key: "id" })).rejects.toThrow(
      "Row 2 has no `id`",
    );
    expect(await post({ rows: [{ id: 9 }], mode: "replace" })).toMatchObject({ rows: 1 });
  });

  test("upserts at the same time lose and double nothing", async () => {
    await Promise.all([1, 2, 3, 4, 5].map((id) => post({ rows: [{ id }, { id: 0 }], mode: "upsert", key: "id" })));
    expect((await rowsOf("d")).map(({ id }) => id).toSorted()).toEqual([0, 1, 2, 3, 4, 5]);
  });

  test("many small appends or upserts do not become as many files", async () => {
    for (let id = 0; id < 104; id++) await post({ rows: [{ id }] });
    expect(await user.call("GET W/datasets/d")).toMatchObject({ rows: 104, files: 100 });
    expect((await rowsOf("d")).map(({ id }) => id)).toEqual([...Array(104).keys()]);
    for (const id of [104, 105, 102]) await post({ rows: [{ id }], mode: "upsert", key: "id" });
    expect(await user.call("GET W/datasets/d")).toMatchObject({ rows: 106, files: 100 });
    expect((await rowsOf("d")).slice(100).map(({ id }) => id)).toEqual([100, 101, 103, 104, 105, 102]);
  });
});

test("an upload link takes a file with no sign-in, until its key is revoked", async () => {
  const agent = await user.withKey();
  const path = new URL((await agent.call("POST W/datasets/sent/upload-link", {})).url).pathname;
  const anyone = client({});
  expect(await anyone.text(`GET ${path}`)).toContain("Upload to sent");
  expect(await anyone.call(`PUT ${path}?filename=a.csv`, "id\n1\n")).toMatchObject({ name: "sent", rows: 1 });
  expect((await anyone.send(`PUT ${path}x?filename=a.csv`, "id\n1\n")).status).toBe(404);
  await user.call(`DELETE W/keys/${agent.keyId}`);
  expect((await anyone.send(`PUT ${path}?filename=a.csv`, "id\n2\n")).status).toBe(410);
  expect(await rowsOf("sent")).toEqual([{ id: 1 }]);
});
