import { decode, encode } from "fast-png";
import { PDFDocument } from "pdf-lib";
import { expect, test } from "vitest";
import { makeBook, makeMixedPdf, markBook } from "../support/book.ts";
import { chain } from "../support/client.ts";
import { imagesIn, studio } from "../support/studio.ts";

const lab = studio();
const grey = encode({ width: 4, height: 4, channels: 3, data: new Uint8Array(48).fill(120) });

test("F9 a scanned page fails by name, a blank one is dropped, and ligatures are read", async () => {
  const run = await lab.through({ "mixed.pdf": await makeMixedPdf(grey) }, ["read_document", {}]);
  expect(await run.rows()).toMatchObject([{ file: { name: "mixed.pdf" }, page: 1, text: "The first field is x′" }]);
  expect(await run.failed("read_document")).toMatchObject([
    { reason: expect.stringMatching(/Page 2 of mixed.pdf.*vision/) },
  ]);
  expect(await run.dropped("read_document")).toMatchObject([{ reason: "Page 3 of mixed.pdf is blank." }]);
  expect(run.status).toBe("partial");
});

test("F9 with a vision endpoint, the scanned page alone is sent to it", async () => {
  const { model, calls } = await lab.endpoint(() => "Words on a scan.");
  const run = await lab.through({ "mixed.pdf": await makeMixedPdf(grey) }, [
    "read_document",
    { model, page_image: true },
  ]);
  expect(await run.rows()).toMatchObject([
    { page: 1, page_image: { name: "mixed-page-1.png" } },
    { page: 2, text: "Words on a scan." },
  ]);
  expect(calls).toHaveLength(1);
  const { width, height, data } = decode(imagesIn(calls[0])[0]);
  expect([height, data[(height / 2) * width * 3]]).toEqual([1000, 120]);
});

test("extract_qa fails only the pages that the model could not mark, and the exercise that runs into them", async () => {
  const { book, pairs, unanswered } = await makeBook();
  const { model } = await lab.endpoint(({ body }) => {
    const lines = body.messages[1].content;
    return /\| Chapter 3\n\d+\| Sums/.test(lines) && !lines.includes("| Answers") ? "No." : markBook(lines);
  });
  const run = await lab.through(
    { "book.pdf": book },
    ["read_document", { per: "document", figures: true }],
    ["extract_qa", { model }],
  );
  const questions = (await run.rows()).filter(({ kind }) => kind === "question");
  const whole = [...pairs, ...unanswered].map(({ question }) => question);
  expect(questions.length).toBeGreaterThan(15);
  expect(questions.filter(({ text }) => !whole.includes(text))).toEqual([]);
  expect((await run.failed("extract_qa")).at(-1).reason).toMatch(/^Pages \d+ to \d+: .*no JSON/);
});

test("extract_qa refuses single pages, which would cut exercises in two", async () => {
  const { model } = await lab.endpoint();
  const attempt = lab.through({ "book.pdf": (await makeBook()).key }, ["read_document", {}], ["extract_qa", { model }]);
  await expect(attempt).rejects.toThrow(/set `per` to `document`/);
});

test("R10 E5 a preview of a long book shows its first exercises, and the run reuses those calls", async () => {
  const { model, calls } = await lab.endpoint(({ prompt }) => markBook(prompt));
  const text = Array.from({ length: 2500 }, (_, index) => `${index + 1}. A barge`).join("\n");
  const source = ["in", "dataset", { dataset: await lab.dataset([{ text }]) }];
  const { id } = await lab.api.call(
    "POST W/pipelines",
    chain(source, ["items", "extract_qa", { model }], ["out", "output"]),
  );
  const { nodes } = await lab.api.call(`POST W/pipelines/${id}/preview`, {});
  expect([nodes.items.out > 0, calls.length]).toEqual([true, 16]);
  expect((await lab.run(id)).nodes.items.out).toBe(2500);
  expect(calls).toHaveLength(21);
});

test("a table stays text, even where it touches a figure", async () => {
  const document = await PDFDocument.create();
  for (const page of [document.addPage([400, 400]), document.addPage([400, 400])]) {
    for (const [at, cell] of ["Year", "Sales", "2020", "14"].entries()) {
      const [x, y] = [40 + 80 * (at % 2), 300 - 20 * (at >> 1)];
      page.drawRectangle({ x, y, width: 80, height: 20, borderWidth: 1, opacity: 0 });
      page.drawText(cell, { x: x + 5, y: y + 5, size: 10 });
    }
  }
  document.getPage(1).drawCircle({ x: 120, y: 245, size: 30 });
  const run = await lab.through({ "tables.pdf": await document.save() }, ["read_document", { figures: true }]);
  expect(await run.rows()).toMatchObject([
    { text: "Year Sales\n2020 14", figures: [] },
    { text: "Year Sales\n2020 14\n[figure 1]", figures: [{ type: "image/png" }] },
  ]);
});
