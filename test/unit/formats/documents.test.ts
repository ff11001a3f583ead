import { expect, test } from "vitest";
import { documentText } from "../../../worker/formats/documents.ts";
import { docxOf, parquetOf, pngOf, zip } from "../../support/files.ts";
import { bytesOf, memoryFiles, read, rowsIn, write } from "./harness.ts";

const PAGE = `<title>Tab</title><style>p {}</style><h1>Tea &amp; milk</h1><p>One <a href="/x">link</a></p><script>run()</script>
  <table><tr><th>a</th><th>b</th></tr><tr><td><p>1</p></td><td>2</td></tr></table>`;

test.each([
  ["a.txt", "\ufeffOne\r\nTwo", "text/plain", "One\nTwo"],
  ["a.md", "# One\n\n*Two*\n", "text/markdown", "# One\n\n*Two*\n"],
  ["a.html", PAGE, "text/html", "Tea & milk\n\nOne link\n\na | b\n1 | 2"],
  ["a.docx", docxOf(["One <b>", "二"]), expect.stringContaining("wordprocessingml"), "One <b>\n\n二"],
])("%s is a row with its file and its text", async (name, content, type, text) => {
  const { rows, files } = await read(name, content);
  expect(rows).toEqual([{ name, text, file: expect.objectContaining({ name, type }) }]);
  expect(await documentText(await files.read(rows[0].file), name)).toBe(text);
});

test("an image's type comes from its bytes", async () => {
  expect(await read("a.jpg", pngOf())).toMatchObject({
    fields: "file: image, name: text",
    rows: [{ file: { type: "image/png" } }],
  });
});

test("images in Parquet become files", async () => {
  const { rows, files } = await read("a.parquet", parquetOf([{ picture: pngOf(7) }]));
  expect([...(await files.read(rows[0].picture))]).toEqual([...pngOf(7)]);
});

test("`lines` gives a row for each line of text", async () => {
  expect(await rowsIn("a.txt", "one\r\n\r\n two\n", { format: "lines" })).toEqual([{ text: "one" }, { text: " two" }]);
});

test.each([
  ["a.png", "<svg onload=run()>", "not a PNG"],
  ["a.docx", "plain text", "not in the DOCX format"],
  ["a.txt", pngOf(), "not text"],
  ["a.html", "<div>".repeat(20_000), "nested too deeply"],
  ["a.exe", "", "does not tell the format"],
])("a bad %s is refused with the cause", (name, content, cause) =>
  expect(read(name, bytesOf(content))).rejects.toThrow(cause),
);

test("a zip gives the rows of its files by name, and a bad one fails alone, with none of its rows", async () => {
  const broken = `${'{"n":1}\n'.repeat(50_000)}{oops`;
  const files = {
    "10.md": "Ten",
    "2.png": pngOf(),
    "a/bad.jsonl": broken,
    "a/good.csv": "n\n7\n",
    "__MACOSX/._2.png": "x",
    "run.exe": "x",
  };
  const { rows, notes } = await read("a.zip", zip(files));
  expect(rows).toMatchObject([{ name: "2.png" }, { name: "10.md", text: "Ten" }, { n: 7 }]);
  expect(notes.split("\n")).toEqual([
    expect.stringMatching(/^a.bad.jsonl failed: Line 50001/),
    expect.stringMatching(/^run.exe failed/),
  ]);
});

test("a downloaded zip gives its rows and their images back", async () => {
  const files = memoryFiles();
  const row = { id: 1, figures: [await files.write(pngOf(3), "a.png", "image/png")] };
  const again = await read("a.zip", await write("zip", [row], { files }));
  expect(again.rows).toEqual([row]);
  expect([...(await again.files.read(again.rows[0].figures[0]))]).toEqual([...pngOf(3)]);
});

test.each([
  ["checksum", 16, 1, "damaged"],
  ["packed size", 20, 2, "damaged"],
  ["size, too small,", 24, 2, "damaged"],
  ["size, too large,", 24, 999, "damaged"],
  ["place", 42, 3, "damaged"],
  ["method", 10, 12, "another method than Deflate"],
  ["flag for a password", 8, 1, "password"],
])("a file in a zip whose %s is off fails alone", async (_, field, value, cause) => {
  const bytes = Buffer.from(zip({ "a.md": "One ".repeat(20), "b.md": "Two", "c.md": "" }));
  bytes.writeUInt16LE(value, bytes.indexOf("PK\x01\x02") + field);
  const { rows, notes } = await read("a.zip", bytes);
  expect(rows).toMatchObject([{ text: "Two" }, { text: "" }]);
  expect(notes).toMatch(new RegExp(`^a.md failed: .*${cause}`));
});
