import { expect, test } from "vitest";
import { checkScreen, openPage } from "../support/browser.ts";
import { chain } from "../support/client.ts";
import { eventually, openEditor, SOURCE, withReviews } from "../support/editor.ts";
import { addMember } from "../support/team.ts";

const DOCUMENT = chain(
  SOURCE,
  ["long", "length_filter", { field: "text", min: 2 }],
  ["good", "filter", { where: "meta.stars >= 4" }],
  ["out", "output"],
);
const OFFLINE = { allow: [/ERR_INTERNET_DISCONNECTED/] };

test("E1: two tabs and an agent edit at once, one tab was offline, and nothing is lost", async () => {
  const owner = await withReviews();
  const [member, agent] = await Promise.all([addMember(owner, "editor"), owner.withKey({ name: "Agent" })]);
  const first = await openEditor(owner, DOCUMENT);
  const second = await openEditor(member, first.id, OFFLINE);

  await second.node("long").click();
  await second.field("Min").waitFor();
  await second.node("good").click();
  await first.node("good").getByText("Editor").waitFor();
  await first.page.getByRole("group", { name: "Also here" }).getByRole("button", { name: "Editor" }).waitFor();

  await second.page.context().setOffline(true);
  await second.page.getByText("Connection lost").waitFor();
  await second.field("Where").fill("meta.stars >= 2");
  await second.node("long").click();
  await second.field("Max").fill("90");
  await second.page.getByText("2 edits will be saved").waitFor();
  await checkScreen(second.page, "editor-offline");

  await first.node("good").click();
  await first.field("Where").fill("meta.stars >= 5");
  await first.node("long").click();
  await first.field("Min").fill("3");
  await agent.call(`POST W/pipelines/${first.id}/mutations`, {
    mutations: [{ type: "add_node", id: "all", op: "output", from: "long" }],
  });
  await first.node("all").getByText("Agent").waitFor();
  await checkScreen(first.page, "editor-together");
  await first.saved();

  await second.page.context().setOffline(false);
  await second.node("good").getByText("where is not saved").click();
  await second.inspector.getByText("Owner changed").waitFor();
  expect(await second.field("Where").textContent()).toBe("meta.stars >= 2");
  await checkScreen(second.page, "editor-conflict");
  await second.button("Keep mine").click();
  await second.saved();

  expect(await first.params("long")).toEqual({ field: "text", min: 3, max: 90 });
  expect(await first.params("good")).toEqual({ where: "meta.stars >= 2" });
  for (const tab of [first, second]) {
    await tab.button("Close the inspector").click();
    await tab.button("Fit to view").click();
    await tab.node("long").getByText("min 3 · max 90").waitFor();
    await tab.node("good").getByText("meta.stars >= 2").waitFor();
    await tab.node("all").waitFor();
  }
});

test("P8: an edit made with no connection survives a reload", async () => {
  const editor = await openEditor(await withReviews(), DOCUMENT);
  const { page } = editor;
  let losing = true;
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => losing || server.send(message));
  });
  await page.reload();
  await editor.node("good").click();
  await editor.field("Where").fill("meta.stars == 1");
  await editor.node("good").getByText("meta.stars == 1").waitFor();
  losing = false;
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await eventually(() => editor.params("good")).toEqual({ where: "meta.stars == 1" });
});

test("P6: history shows who changed what, marks it on the canvas, and restores it", async () => {
  const editor = await openEditor(await withReviews(), DOCUMENT);
  const { page, node, button } = editor;
  await button("History").click();
  await editor.mutate(
    { type: "remove_node", id: "long" },
    { type: "add_node", id: "once", op: "dedup_exact", params: { fields: ["text"] }, from: "reviews" },
    { type: "connect", from: "once", to: "good" },
    { type: "set_params", id: "good", params: { where: "meta.stars >= 3" } },
  );
  await page.getByRole("button", { name: /Added once; removed long; set where of good/ }).click();
  await node("long").getByText("removed").waitFor();
  await node("once").getByText("added").waitFor();
  await node("good").getByText("changed").waitFor();
  await checkScreen(page, "editor-history");

  await page.getByRole("button", { name: /Created the pipeline/ }).click();
  await button("Restore").click();
  await page.getByRole("button", { name: /Restored version 1/ }).waitFor();
  expect((await editor.state()).nodes).toEqual(DOCUMENT.nodes);
});

test("T1: a viewer on a tablet reads but cannot edit, and is told when the pipeline goes", async () => {
  const owner = await withReviews();
  const { id } = await owner.call("POST W/pipelines", DOCUMENT);
  const viewer = await addMember(owner, "viewer");
  const editor = await openEditor(viewer, id, { viewport: { width: 820, height: 1100 }, hasTouch: true });
  const { page } = editor;

  await editor.node("long").tap();
  await editor.rows.getByText("the cord is short").waitFor();
  expect(await editor.field("Min").isDisabled()).toBe(true);
  expect(await editor.button("Run").count()).toBe(0);
  await page.keyboard.press("Delete");
  await checkScreen(page, "editor-tablet");
  expect((await editor.state()).version).toBe(1);

  await owner.call(`DELETE W/pipelines/${id}`);
  await page.getByText("This pipeline was deleted").waitFor();
  await checkScreen(page, "editor-deleted");
  const again = await openPage(viewer, `W/pipelines/${id}`, { allow: [/WebSocket connection .* failed/] });
  await again.getByText("No such pipeline").waitFor();
  await checkScreen(again, "editor-missing");
});

test("P7: what was typed is offered back when another removes its node", async () => {
  const editor = await openEditor(await withReviews(), DOCUMENT);
  await editor.node("good").click();
  await editor.field("Where").fill("meta.stars >= unfinished");
  await editor.inspector.getByRole("alert").waitFor();
  await editor.mutate({ type: "remove_node", id: "good" });
  await editor.button("Copy it").click();
  expect(await editor.page.evaluate(() => navigator.clipboard.readText())).toBe("meta.stars >= unfinished");
  await editor.saved();
});

test("P8: a connection that dies in silence is noticed and replaced", async () => {
  const owner = await withReviews();
  const editor = await openEditor(owner, DOCUMENT);
  const { page } = editor;
  let [opened, dead] = [0, 0];
  await page.clock.install();
  await page.routeWebSocket(/socket/, (socket) => {
    const own = ++opened;
    socket.connectToServer().onMessage((message) => own > dead && socket.send(message));
  });
  await page.reload();
  await editor.node("good").waitFor();
  dead = opened;
  await owner.call(`POST W/pipelines/${editor.id}/mutations`, {
    mutations: [{ type: "label_node", id: "good", label: "Missed at first" }],
  });
  for (const wait of [21_000, 11_000]) await page.clock.fastForward(wait);
  await editor.node("good").getByText("Missed at first").waitFor();
  expect(opened).toBeGreaterThan(dead);
});
