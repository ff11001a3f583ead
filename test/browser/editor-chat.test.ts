import { expect, onTestFinished, test } from "vitest";
import { checkScreen, field, submit } from "../support/browser.ts";
import { chain } from "../support/client.ts";
import { eventually, openEditor, SOURCE, withReviews } from "../support/editor.ts";
import { startStandIn } from "../support/stand-in.ts";

const edit = (...mutations) => ({ toolCalls: [{ name: "edit_pipeline", input: { mutations } }] });
const add = (id, op, params, from) => ({ type: "add_node", id, op, params, from });

/** The assistant's model plays `replies` in order. A pipeline's own calls, which offer no tools, are echoed. */
async function scripted(replies) {
  const standIn = await startStandIn(({ body }) => (body.tools ? replies.shift() : undefined));
  onTestFinished(standIn.stop);
  return { standIn, endpoint: standIn.endpoint({ price: { input: 2, output: 10 } }) };
}

async function say({ page }, text) {
  await page.getByRole("button", { name: "Send" }).waitFor();
  await page.getByLabel("Message").fill(text);
  await page.keyboard.press("Enter");
}

test("a pipeline is built by chat, adjusted by hand, and taken further by chat", async () => {
  const { standIn } = await scripted([
    edit(add(...SOURCE), add("good", "filter", { where: "stars >= 4" }, "reviews")),
    edit(
      add(...SOURCE),
      add("good", "filter", { where: "meta.stars >= 4" }, "reviews"),
      add("out", "output", {}, "good"),
    ),
    "It keeps the **good** reviews:\n\n- `meta.stars` of 4 or more\n- <img src=x onerror=alert(1)> ![x](https://example.com/x.png)",
    edit(
      add("once", "dedup_exact", { fields: ["text"] }, "good"),
      { type: "disconnect", from: "good", to: "out" },
      { type: "connect", from: "once", to: "out" },
    ),
    "Duplicates now go too.",
  ]);
  const account = await withReviews();
  const editor = await openEditor(account, { name: "By chat" });
  const { page, node, button } = editor;
  const log = page.getByRole("log");

  await button("Describe it").click();
  await button("Add a model endpoint").waitFor();
  await checkScreen(page, "chat-no-model");
  await button("Add a model endpoint").click();
  await field(page, "Base URL").fill(standIn.url);
  await field(page, "API key").fill("a-key");
  await submit(page, "Save and test");
  await page.getByText("Build by describing").waitFor();
  await checkScreen(page, "chat-empty");

  await say(editor, "Keep the reviews with four stars or more");
  await log.getByRole("listitem").getByText("<img src=x").waitFor();
  expect(await log.locator("img").count()).toBe(0);
  await log.locator("summary").first().click();
  await log.getByText(/Did you mean `meta.stars`/).waitFor();
  await node("good").click();
  await editor.field("Where").fill("meta.stars >= 3");

  await say(editor, "Drop duplicates after this");
  await log.getByText("Duplicates now go too.").waitFor();
  const { prompt } = standIn.calls.at(-2);
  expect(prompt).toContain("meta.stars >= 3");
  expect(prompt).toMatch(/selected.*good/i);
  await log
    .getByText(/tokens · \$/)
    .nth(1)
    .waitFor();
  await checkScreen(page, "chat-full");
  expect(await editor.edges()).toEqual(["good once", "once out", "reviews good"]);

  await page.reload();
  await button("Undo this turn").nth(1).click();
  await log.getByText("Undone").waitFor();
  expect(await editor.edges()).toEqual(["good out", "reviews good"]);
  expect(await editor.params("good")).toEqual({ where: "meta.stars >= 3" });
});

test("a turn can be stopped, a failure is shown, and a run that costs money waits for approval", async () => {
  const { endpoint } = await scripted([
    new Promise(() => undefined),
    { status: 401, error: { message: "Bad key" } },
    { toolCalls: [{ name: "run_pipeline", input: {} }] },
    "It will run once you approve.",
  ]);
  const account = await withReviews();
  await account.call("PUT W/models/writer", endpoint);
  const document = chain(
    SOURCE,
    ["reply", "generate", { model: "writer", prompt: "Answer: {{ text }}", as: "reply" }],
    ["out", "output"],
  );
  const editor = await openEditor(account, document, { viewport: { width: 1024, height: 768 } });
  const { page, button } = editor;
  const log = page.getByRole("log");
  const runs = async () => (await account.call(`GET W/pipelines/${editor.id}/runs`)).items;

  await page.keyboard.press("c");
  await say(editor, "Think for a long time");
  await log.getByText("Working…").waitFor();
  await checkScreen(page, "chat-working");
  await button("Stop").click();
  await log.getByText("Stopped").waitFor();
  await say(editor, "Try again");
  await log.getByRole("alert").getByText("Bad key").waitFor();

  await say(editor, "Run it");
  await button("Approve and run").waitFor();
  await checkScreen(page, "chat-approval");
  expect(await runs()).toEqual([]);
  await button("Approve and run").click();
  await editor.node("out").getByText("5 rows").waitFor();
  await eventually(runs).toMatchObject([{ status: "succeeded" }]);
});
