import { expect, onTestFinished, test } from "vitest";
import { checkScreen, downloaded } from "../support/browser.ts";
import { parseLines, signUp } from "../support/client.ts";
import { openEditor } from "../support/editor.ts";
import { connectMcp, idIn } from "../support/mcp.ts";
import { startServer } from "../support/server.ts";
import { startStandIn } from "../support/stand-in.ts";

const sums = (from, to, style) =>
  Array.from({ length: to - from }, (_, step) => ({
    question: `What is ${from + step} plus ${from + step}?`,
    answer: `${style} ${2 * (from + step)}`,
  }));

const FIRST = sums(0, 30, "It is");
const SECOND = sums(20, 45, "Double it:");
const UNITED = [...FIRST, ...SECOND.slice(10)];

const add = (id, op, params, from) => ({ type: "add_node", id, op, params, from });

test("an MCP client and the canvas edit one live pipeline, which runs and outlasts a restart", async () => {
  const [server, standIn] = await Promise.all([startServer(), startStandIn()]);
  let again;
  onTestFinished(async () => {
    await again?.kill();
    await Promise.all([server.stop(), standIn.stop()]);
  });
  const account = await signUp({ url: server.url });
  await Promise.all([account.upload("first", FIRST), account.upload("second", SECOND)]);
  await account.call("PUT W/models/writer", standIn.endpoint());
  const agent = await account.withKey({ name: "Agent" });
  const mcp = await connectMcp(agent);
  const pipeline = idIn(
    await mcp.use("edit_pipeline", { name: "Questions", mutations: [add("first", "dataset", { dataset: "first" })] }),
    "pl",
  );
  const edit = (...mutations) => mcp.call("edit_pipeline", { pipeline, mutations });
  const editor = await openEditor(account, pipeline, { allow: [/WebSocket connection .* failed/, /ERR_CONNECTION_/] });
  const { page, node, button } = editor;

  const built = await edit(
    add("second", "dataset", { dataset: "second" }),
    add("both", "union", {}, ["first", "second"]),
    add("once", "dedup_exact", { fields: ["question"] }, "both"),
    add("all", "output", {}, "once"),
    add("few", "sample", { rows: 5 }, "once"),
    add("hint", "generate", { model: "writer", prompt: "Give a hint: {{ question }}", as: "hint" }, "few"),
    add("hints", "output", {}, "hint"),
  );
  expect(built).toMatchObject({ isError: false });
  await node("hints").waitFor();
  await page.getByRole("group", { name: "Also here" }).getByRole("button", { name: "Agent" }).waitFor();
  await checkScreen(page, "editor-agent");

  const before = await editor.state();
  const cycle = await edit({ type: "connect", from: "hint", to: "both" });
  expect(cycle).toEqual({ isError: true, text: expect.stringContaining("both → once → few → hint → both") });
  const misspelt = await edit({ type: "set_params", id: "hint", params: { prompt: "Give a hint: {{ qestion }}" } });
  expect(misspelt).toEqual({ isError: true, text: expect.stringContaining("Did you mean `question`?") });
  expect(await editor.state()).toEqual(before);

  await node("hint").click();
  await editor.field("Prompt").fill("Give one short hint: {{ question }}");
  await editor.saved();
  expect(await mcp.use("get_pipeline", { pipeline })).toContain("Give one short hint");

  expect(await mcp.use("run_pipeline", { pipeline })).toContain("succeeded");
  await button("Runs").click();
  const rowsOf = async (name) =>
    parseLines(
      (await downloaded(page, () => page.getByRole("link", { name: `Download ${name}`, exact: true }).click())).text,
    );
  expect(await rowsOf("all")).toEqual(UNITED);
  const hints = await rowsOf("hints");
  expect(hints).toHaveLength(5);
  for (const { question, hint } of hints) expect(hint).toBe(`echo: Give one short hint: ${question}`);

  const last = await editor.state();
  await server.kill();
  await page.getByText("Connection lost").waitFor();
  again = await startServer({ port: server.port, data: server.data });
  await page.getByText("Connection lost").waitFor({ state: "detached" });
  expect(await editor.state()).toEqual(last);
  await page.reload();
  await node("hint").getByText("Give one short hint").waitFor();
  await button("Runs").click();
  expect(await rowsOf("all")).toEqual(UNITED);
  expect(await (await connectMcp(agent)).use("get_pipeline", { pipeline })).toContain("Give one short hint");
});
