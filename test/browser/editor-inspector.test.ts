import { expect, onTestFinished, test } from "vitest";
import { button, checkScreen, choose, pickFiles } from "../support/browser.ts";
import { chain } from "../support/client.ts";
import { eventually, openEditor, SOURCE, withReviews } from "../support/editor.ts";
import { startStandIn } from "../support/stand-in.ts";

async function withModel(script) {
  const [account, standIn] = await Promise.all([withReviews(), startStandIn(script)]);
  onTestFinished(standIn.stop);
  await account.call("PUT W/models/writer", standIn.endpoint({ price: { input: 2, output: 10 } }));
  return { account, standIn };
}

test("a rejected edit keeps what was typed, and the rows follow the typing", async () => {
  const document = chain(
    SOURCE,
    ["tidy", "clean", { field: "text", steps: ["urls"] }],
    ["good", "filter", { where: "meta.stars >= 4" }],
    ["out", "output"],
  );
  const editor = await openEditor(await withReviews(), document);
  const { page, node, field, rows, inspector } = editor;

  await node("good").click();
  await rows.getByRole("tab", { name: "Dropped 3" }).click();
  await field("Where").fill("meta.star >= 2");
  await inspector.getByRole("alert").getByText("meta.stars").first().waitFor();
  await inspector.locator(".cm-lintRange-error").first().waitFor();
  await checkScreen(page, "editor-rejected-edit");
  await node("tidy").click();
  await node("good").getByText("where is not saved").click();
  expect(await field("Where").textContent()).toBe("meta.star >= 2");
  expect(await editor.params("good")).toEqual({ where: "meta.stars >= 4" });

  await field("Where").fill("");
  await field("Where").pressSequentially("meta.st");
  const offer = page.getByRole("option", { name: "meta.stars" });
  await offer.waitFor();
  await checkScreen(page, "editor-completion");
  await offer.click();
  await page.keyboard.type(" >= 2");
  await rows.getByRole("tab", { name: "Dropped 1" }).click();
  await rows.getByText("The lid broke").waitFor();
  await checkScreen(page, "editor-dropped");

  await node("tidy").click();
  await rows.getByText("<script>window.hacked = true</script>").waitFor();
  await editor.button("Add to Steps").click();
  await editor.choose("Steps 2", "whitespace");
  await eventually(() => editor.params("tidy")).toEqual({ field: "text", steps: ["urls", "whitespace"] });
  await field("Field").click();
  expect(await page.getByRole("option", { name: "meta.stars" }).getAttribute("data-disabled")).not.toBeNull();
  await checkScreen(page, "editor-fields");
  await page.getByRole("option", { name: "meta.shop" }).click();
  await eventually(async () => (await editor.params("tidy")).field).toBe("meta.shop");
  await field("Field").fill("text");
  await page.keyboard.press("Enter");
  await eventually(async () => (await editor.params("tidy")).field).toBe("text");
  await rows.getByText("<script>window.hacked").click();
  await page.getByRole("dialog").getByText("<script>window.hacked").waitFor();
  expect(await page.evaluate("window.hacked")).toBeUndefined();
});

test("renaming a field offers to rename its uses, and a node's id follows its edges", async () => {
  const document = chain(
    SOURCE,
    ["mark", "derive", { fields: { score: "meta.stars * 2" } }],
    ["good", "filter", { where: "score > 6" }],
    ["out", "output"],
  );
  const editor = await openEditor(await withReviews(), document);
  const { page, field } = editor;

  await editor.node("mark").click();
  await field("Fields 1 name").fill("points");
  await editor.button("Rename its uses").waitFor();
  await checkScreen(page, "editor-rename");
  await editor.button("Rename its uses").click();
  await eventually(() => editor.params("good")).toEqual({ where: "points > 6" });
  expect(await editor.params("mark")).toEqual({ fields: { points: "meta.stars * 2" } });

  await field("Node id").fill("good");
  await page.keyboard.press("Enter");
  await page.getByText("There is already a node").waitFor();
  expect(await field("Node id").inputValue()).toBe("good");
  await field("Node id").fill("points");
  await page.keyboard.press("Enter");
  await eventually(editor.edges).toEqual(["good out", "points good", "reviews points"]);
  expect(await field("Fields 1 name").inputValue()).toBe("points");

  await editor.node("out").click();
  await editor.choose("Rows from", "points");
  await eventually(editor.edges).toContain("points out");
});

test("E5: a model node previews on a click that shows the cost, and its run follows an estimate", async () => {
  const { account, standIn } = await withModel(({ prompt }) =>
    prompt.includes("lid") ? { status: 400, error: { message: "Too long" } } : '{"mood": "glad", "stars": 4}',
  );
  const editor = await openEditor(account, chain(SOURCE, ["read", "extract", { model: "writer" }], ["out", "output"]));
  const { page, field, rows, button } = editor;

  await editor.node("read").click();
  await field("Prompt").pressSequentially("How does this buyer feel? {{te");
  await page.getByRole("option", { name: "text" }).first().click();
  await field("Fields 1 name").fill("mood");
  await editor.choose("Fields 1 value type", "One of");
  await field("Fields 1 value enum 1").fill("glad");
  await field("Fields 1 value enum 2").fill("cross");
  await button("Add to Fields").click();
  await page.keyboard.type("stars");
  await editor.choose("Fields 2 value type", "Whole number");
  await field("Fields 2 value maximum").fill("5");
  await eventually(() => editor.params("read")).toEqual({
    model: "writer",
    prompt: "How does this buyer feel? {{ text }}",
    fields: { mood: { type: "string", enum: ["glad", "cross"] }, stars: { type: "integer", maximum: 5 } },
  });
  await button("Preview with the model").waitFor();
  await checkScreen(page, "editor-model");
  expect(standIn.calls).toEqual([]);

  await button("Preview with the model").click();
  await rows
    .getByRole("status")
    .getByText(/calls · \$0\.0/)
    .waitFor();
  await checkScreen(page, "editor-model-rows");
  await rows.getByRole("tab", { name: "Failed 1" }).click();
  await rows.getByText("Too long").waitFor();
  await rows.getByRole("tab", { name: "Prompts" }).click();
  await rows.getByText("How does this buyer feel? Fine for the price").waitFor();
  await checkScreen(page, "editor-prompts");

  await button("Run").click();
  await page.getByRole("dialog").getByLabel("Budget").waitFor();
  await page.getByText("Estimating the cost").waitFor({ state: "detached" });
  await checkScreen(page, "editor-estimate");
  await button("Start run").click();
  await editor.node("read").getByText("1 failed").waitFor();
  await button("Retry failed rows").waitFor();
  await checkScreen(page, "editor-partial");
  const answered = standIn.calls.map(({ prompt }) => prompt).filter((prompt) => !prompt.includes("lid"));
  const isProbe = (prompt) => prompt === "Reply with the word OK.";
  expect(answered.filter((prompt) => !isProbe(prompt))).toHaveLength(4);
  expect(answered.filter(isProbe)).toHaveLength(1);
});

test("every operator's form shows every value of its example", async () => {
  const account = await withReviews();
  const { items } = await account.call("GET /api/operators");
  const nodes = items.map(({ name, example }, index) => ({
    id: name,
    op: name,
    params: example.params,
    position: { x: (index % 8) * 260, y: Math.floor(index / 8) * 160 },
  }));
  const editor = await openEditor(account, { name: "All", nodes, allowProblems: true });
  const leaves = (value) =>
    typeof value === "object"
      ? Object.values(value ?? {}).flatMap(leaves)
      : typeof value === "boolean"
        ? []
        : [String(value)];
  const shown = () =>
    editor.inspector
      .locator("[data-params]")
      .evaluateAll((parts) =>
        parts
          .flatMap((part) => [
            part.textContent,
            ...Array.from(part.querySelectorAll("input, textarea"), (input) => input.value),
          ])
          .join(""),
      );
  const plain = (text) => text.toLowerCase().replaceAll(/[\s_]/g, "");
  // The builder names types in its own words.
  const TYPES = /^(string|text|integer|boolean|array)\b/;

  for (const { name, example } of items) {
    await editor.page.keyboard.press("/");
    await editor.page.getByRole("dialog", { name: "Palette" }).getByRole("combobox").fill(name);
    await editor.page.locator(`[role=option][data-value="node ${name}"]`).dispatchEvent("click");
    await eventually(() => editor.field("Node id").inputValue()).toBe(name);
    const text = plain(await shown());
    expect
      .soft(
        leaves(example.params).filter((leaf) => !TYPES.test(leaf) && !text.includes(plain(leaf))),
        name,
      )
      .toEqual([]);
  }
  expect((await editor.state()).version).toBe(1);
});

test("lists take pasted lines, a renamed port keeps its edges, and a change of form keeps the names", async () => {
  const { account } = await withModel();
  const document = chain(
    ["topics", "seed", { combine: { topic: ["tides"] } }],
    ["sort", "classify", { model: "writer", fields: ["topic"], labels: ["sea", "land"], as: "kind" }],
    ["fork", "route", { routes: { wet: 'kind == "sea"' } }],
  );
  document.nodes.push({ id: "out", op: "output", params: {} });
  document.edges.push({ from: "fork.wet", to: "out" });
  const editor = await openEditor(account, document);
  const { page, node, field, button } = editor;

  await node("topics").click();
  await button("Add to Combine 1 value").click();
  await page.evaluate(() => navigator.clipboard.writeText("bread\r\n\r\nkites\n"));
  await page.keyboard.press("ControlOrMeta+v");
  await eventually(() => editor.params("topics")).toEqual({ combine: { topic: ["tides", "bread", "kites"] } });
  await editor.rows.getByRole("gridcell", { name: "kites" }).waitFor();

  await node("sort").click();
  await editor.choose("Labels form", "With descriptions");
  await field("Labels 1 value").fill("Of the sea");
  await eventually(async () => (await editor.params("sort")).labels).toEqual({ sea: "Of the sea", land: "" });

  await node("fork").click();
  await field("Routes 1 name").fill("marine");
  await button("Rename its uses").click();
  await eventually(editor.edges).toContain("fork.marine out");
  await checkScreen(page, "editor-route");

  await field("Routes 1 value").fill("x".repeat(2_000_001));
  await editor.inspector.getByText("too large for a pipeline").waitFor();
  await button("Discard").click();
  await editor.saved();
  expect(await field("Routes 1 value").textContent()).toBe('kind == "sea"');
});

test("a dataset is uploaded from its node, which then shows its rows", async () => {
  const editor = await openEditor(await withReviews(), chain(["source", "dataset"], ["out", "output"]));
  const { page, button } = editor;
  await editor.node("source").click();
  await button("Upload a dataset").click();
  await pickFiles(page, () => button("choose files").click(), { "towns.csv": "town,zip\nBrook,00420\n" });
  await button("Upload").click();
  await editor.rows.getByText("00420").waitFor();
  expect(await editor.params("source")).toEqual({ dataset: "towns" });
});

test("a run's rows are counted at each port, and the switch to them stays under the pointer", async () => {
  const document = chain(SOURCE, ["by", "route", { routes: { good: "meta.stars >= 4" } }]);
  document.nodes.push({ id: "kept", op: "output" }, { id: "rest", op: "output" });
  document.edges.push({ from: "by.good", to: "kept" }, { from: "by.other", to: "rest" });
  const { page, node, rows } = await openEditor(await withReviews(), document, {
    viewport: { width: 1200, height: 800 },
  });
  await button(page, "Run").click();
  await page.getByRole("link", { name: "Download rest" }).waitFor();
  await node("by").click();
  await rows.getByRole("tab", { name: "Output: other 3" }).waitFor();
  const before = await button(rows, "Last run").boundingBox();
  await button(rows, "Last run").click();
  await choose(page, "Port", "other · 3");
  await eventually(() => rows.getByRole("rowheader").count()).toBe(3);
  expect(await button(rows, "Last run").boundingBox()).toEqual(before);
  await checkScreen(page, "editor-ports");
});

test("a preview says when no row got as far as the node", async () => {
  const document = chain(SOURCE, ["none", "filter", { where: "meta.stars > 5" }], ["out", "output"]);
  const { node, rows } = await openEditor(await withReviews(), document);
  await node("out").click();
  await eventually(() => rows.textContent()).toContain("A node before it kept none");
});
