import { expect, test } from "vitest";
import { checkScreen, downloaded } from "../support/browser.ts";
import { chain, parseLines } from "../support/client.ts";
import { eventually, openEditor, SOURCE, withReviews } from "../support/editor.ts";

const GOOD = ["good", "filter", { where: "meta.stars >= 4" }];

test("E2: a branching pipeline is built by hand, and each branch keeps its own value of a field", async () => {
  const editor = await openEditor(await withReviews(), { name: "By hand" });
  const { page, button, field, node } = editor;
  await checkScreen(page, "editor-empty");

  await button("Start with a dataset").click();
  await editor.choose("Dataset", "reviews");
  await editor.rows.getByText("the cord is short").waitFor();
  await button("Add a node after dataset").click();
  await checkScreen(page, "editor-palette");
  await editor.pick("derive");
  await editor.rows.getByText("Finish this node").waitFor();
  await checkScreen(page, "editor-unfinished");
  await field("Fields 1 name").fill("tag");
  await field("Fields 1 value").fill("meta.shop");
  await button("Add a node after derive").click();
  await editor.pick("output");

  await button("Close the inspector").click();
  const below = await editor.centre(node("derive"));
  await editor.carry(editor.port("dataset", "source"), { x: below.x - 100, y: below.y + 150 });
  await page.mouse.up();
  await editor.pick("derive");
  await field("Fields 1 name").fill("tag");
  await field("Fields 1 value").fill("meta.stars * 20");
  await editor.rows.getByRole("gridcell", { name: "100" }).waitFor();
  await checkScreen(page, "editor-derive");

  await button("Run").click();
  await page.getByRole("dialog", { name: "Problems" }).getByText("Its rows go nowhere").waitFor();
  await checkScreen(page, "editor-problems");
  await page.keyboard.press("Escape");
  await button("Add a node after derive_2").click();
  await editor.pick("output");

  await button("Run").click();
  const tags = async (name) => {
    const { text } = await downloaded(page, () =>
      page.getByRole("link", { name: `Download ${name}`, exact: true }).click(),
    );
    return parseLines(text).map(({ tag }) => tag);
  };
  expect(await tags("output")).toEqual(["north", "south", "east", "north", "west"]);
  expect(await tags("output_2")).toEqual([100, 20, 80, 60, 40]);
  await node("output_2").getByText("5 rows").waitFor();
  await checkScreen(page, "editor-run");

  await node("output").click();
  await editor.rows.getByRole("link", { name: "Download" }).waitFor();
  await checkScreen(page, "editor-run-rows");
  await button("Triggers").click();
  await page.getByRole("button", { name: "Publish" }).waitFor();
  await checkScreen(page, "editor-triggers");
});

test("a target that would be rejected says why before the drop, and an edge can be relinked", async () => {
  const document = chain(SOURCE, GOOD, ["slim", "select", { fields: ["text"] }], ["out", "output"]);
  document.nodes.push({ id: "low", op: "filter", params: { where: "meta.stars < 2" } });
  const editor = await openEditor(await withReviews(), document);
  const { page, node, port } = editor;
  const before = await editor.edges();

  await editor.carry(port("slim", "source"), node("low"));
  await page.getByRole("alert").getByText("There is no field").waitFor();
  await checkScreen(page, "editor-rejected-target");
  const cycle = await editor.centre(node("good"));
  await page.mouse.move(cycle.x, cycle.y, { steps: 3 });
  await page.getByRole("alert").getByText("would make a cycle").waitFor();
  await page.mouse.up();
  await page.getByText("Nothing was changed").waitFor();
  expect(await editor.edges()).toEqual(before);

  await editor.carry(port("reviews", "source"), node("low"));
  await page.mouse.up();
  await eventually(editor.edges).toContain("reviews low");

  const middle = await editor.centre(editor.wire("good", "slim"));
  await page.mouse.move(middle.x, middle.y);
  await editor.button("Insert a node").waitFor();
  await checkScreen(page, "editor-edge");
  await editor.carry(page.locator(".svelte-flow__edgeupdater-source"), node("low"));
  await page.mouse.up();
  await eventually(editor.edges).toEqual(["low slim", "reviews good", "reviews low", "slim out"]);
});

test("a node goes into an edge, and removing it offers to join its neighbours", async () => {
  const document = chain(SOURCE, ["out", "output"]);
  document.nodes.push({ id: "good", op: GOOD[1], params: GOOD[2] });
  const editor = await openEditor(await withReviews(), document);
  const { page, node, button } = editor;

  await editor.carry(node("good"), editor.wire("reviews", "out"));
  await page.mouse.up();
  await eventually(editor.edges).toEqual(["good out", "reviews good"]);

  for (const outside of [node("reviews"), page.locator(".svelte-flow__pane")]) {
    await button("Add node").click();
    await page.getByRole("option").first().hover();
    await outside.click({ position: { x: 20, y: 20 } });
    await page.getByRole("dialog", { name: "Palette" }).waitFor({ state: "detached" });
  }
  await button("Add node").click();
  await page.getByRole("dialog", { name: "Palette" }).getByRole("combobox").fill("dedup_exact");
  await editor.carry(page.getByRole("option", { name: "dedup_exact" }).first(), editor.wire("good", "out"));
  await page.mouse.up();
  await eventually(editor.edges).toEqual(["dedup_exact out", "good dedup_exact", "reviews good"]);

  await node("dedup_exact").click({ button: "right" });
  await checkScreen(page, "editor-menu");
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await button("Join").click();
  await eventually(editor.edges).toEqual(["good out", "reviews good"]);
});

test("the keyboard selects, copies, pastes, moves, tidies, and undoes only one's own edits", async () => {
  const account = await withReviews();
  const editor = await openEditor(account, chain(SOURCE, GOOD, ["out", "output"]));
  const { page, node } = editor;
  const ids = async () => (await editor.state()).nodes.map(({ id }) => id);

  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await eventually(() => editor.field("Node id").inputValue()).toBe("good");
  await node("out").click({ modifiers: ["Shift"] });
  await page.keyboard.press("ControlOrMeta+c");
  await page.keyboard.press("ControlOrMeta+v");
  await eventually(editor.edges).toEqual(["good out", "good_2 out_2", "reviews good"]);
  await checkScreen(page, "editor-pasted");

  const agent = await account.withKey();
  await agent.call(`POST W/pipelines/${editor.id}/mutations`, {
    mutations: [{ type: "label_node", id: "good", label: "Happy buyers" }],
  });
  await node("good").getByText("Happy buyers").waitFor();
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(ids).toEqual(["reviews", "good", "out"]);
  expect((await editor.state()).nodes[1].label).toBe("Happy buyers");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await eventually(ids).toHaveLength(5);
  await node("out_2").waitFor();

  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Shift+ArrowRight");
  const left = async () => (await editor.state()).nodes[0].position.x;
  await eventually(left).toBe(16);
  await page.keyboard.press("l");
  await eventually(left).toBe(0);
  await page.keyboard.press("Delete");
  await eventually(ids).toEqual([]);
  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keyboard shortcuts" }).waitFor();
  await checkScreen(page, "editor-shortcuts");
});

test("a box selects several nodes, an edge is drawn backwards or cut, and a node is inserted from its edge", async () => {
  const editor = await openEditor(await withReviews(), chain(SOURCE, GOOD, ["out", "output"]));
  const { page, node, button } = editor;
  const positions = async () => (await editor.state()).nodes.map(({ position }) => position?.y);

  const [first, last] = [await editor.centre(node("good")), await editor.centre(node("out"))];
  await page.keyboard.down("Shift");
  await page.mouse.move(first.x, first.y - 90);
  await page.mouse.down();
  await page.mouse.move(last.x, last.y + 90, { steps: 4 });
  await page.mouse.up();
  await page.keyboard.up("Shift");
  await editor.carry(node("good"), { x: first.x, y: first.y + 128 });
  await page.mouse.up();
  await eventually(positions).toEqual([0, 120, 120]);
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(async () => (await editor.centre(node("out"))).y).toBe(last.y);

  await page.keyboard.press("Escape");
  const middle = await editor.centre(editor.wire("good", "out"));
  await page.mouse.move(middle.x, middle.y);
  await button("Remove the edge").click();
  await eventually(editor.edges).toEqual(["reviews good"]);
  await page.keyboard.press("ControlOrMeta+z");
  await editor.wire("good", "out").dispatchEvent("click");
  await page.keyboard.press("Delete");
  await editor.wire("good", "out").waitFor({ state: "detached" });
  await eventually(editor.edges).toEqual(["reviews good"]);
  await editor.carry(editor.port("out", "target"), node("good"));
  await page.mouse.up();
  await eventually(editor.edges).toEqual(["good out", "reviews good"]);

  await page.mouse.move(middle.x, middle.y);
  await button("Insert a node").click();
  await editor.pick("filter");
  await eventually(() => page.evaluate("document.activeElement.ariaLabel")).toBe("Where");
  await page.keyboard.type("text != null");
  await page.keyboard.press("ControlOrMeta+Enter");
  await node("out").getByText("2 rows").waitFor();
  expect(await editor.params("filter")).toEqual({ where: "text != null" });
  expect(await editor.edges()).toEqual(["filter out", "good filter", "reviews good"]);
});

test("N takes what is typed straight after it, and puts the node ahead of the output", async () => {
  const { page, node, state } = await openEditor(await withReviews(), chain(SOURCE, ["out", "output"]));
  await node("reviews").click();
  await page.keyboard.type("nchunk");
  expect(await page.getByRole("combobox", { name: /Search|Palette/ }).inputValue()).toBe("chunk");
  await page.keyboard.press("Enter");
  await eventually(async () => (await state()).edges.map(({ from, to }) => `${from} ${to}`).toSorted()).toEqual([
    "chunk out",
    "reviews chunk",
  ]);
});

test("N goes on from the port that is free, and an output there takes its name", async () => {
  const document = chain(SOURCE, ["parts", "split"], ["out", "output"]);
  document.edges[1].from = "parts.train";
  const { page, node, state, pick } = await openEditor(await withReviews(), document);
  await node("parts").click();
  await page.keyboard.press("n");
  await pick("output");
  await eventually(async () => (await state()).edges).toContainEqual({ from: "parts.test", to: "test" });
});
