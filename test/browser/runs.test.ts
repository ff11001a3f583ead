import { expect, onTestFinished, test } from "vitest";
import {
  button,
  checkScreen,
  choose,
  downloaded,
  field,
  fromMenu,
  openPage,
  sees,
  submit,
} from "../support/browser.ts";
import { chain, parseLines, signUp } from "../support/client.ts";
import { graph } from "../support/engine.ts";
import { startStandIn } from "../support/stand-in.ts";

const QUESTIONS = Array.from({ length: 40 }, (_, n) => ({
  n,
  question: `What is ${n} squared?${" Show the working.".repeat(n % 4)}`,
}));

async function setUp(script, endpoint = {}) {
  const [owner, standIn] = await Promise.all([signUp(), startStandIn(script)]);
  onTestFinished(standIn.stop);
  await owner.upload("questions", QUESTIONS);
  await owner.call("PUT W/models/local", standIn.endpoint({ price: { input: 2, output: 10 }, ...endpoint }));
  const { id } = await owner.call("POST W/pipelines", {
    ...chain(
      ["questions", "dataset", { dataset: "questions" }],
      ["early", "filter", { where: "n < 30" }],
      ["answer", "generate", { model: "local", prompt: "{{ question }}", as: "answer" }],
      ["out", "output"],
    ),
    name: "Answer questions",
  });
  return { owner, standIn, pipeline: id };
}

test("R2: a run's page accounts for every row, traces one, and saves the reviewed rows", async () => {
  const { owner, standIn, pipeline } = await setUp(({ prompt }) =>
    prompt.startsWith("What is 7 ")
      ? { status: 400, error: { message: "Too long" } }
      : `It is ${prompt.match(/\d+/)?.[0] ** 2}.`,
  );
  const run = await owner.run(pipeline);
  const page = await openPage(owner, "W/runs");
  await sees(page, "Partial");
  await checkScreen(page, "runs");
  await page.getByRole("link", { name: "Answer questions" }).click();
  await page.getByRole("gridcell", { name: "It is 4." }).waitFor();
  await checkScreen(page, "run");
  const { text } = await downloaded(page, () => page.getByRole("link", { name: "Download" }).click());
  expect(parseLines(text)).toEqual(await owner.rows(run.id, "out"));

  await page.getByRole("gridcell", { name: "It is 0." }).click();
  await page.getByRole("tab", { name: "Trace" }).click();
  await sees(page.getByRole("list", { name: "Trace" }), "It is 0.");
  await checkScreen(page, "run-trace");
  await page.keyboard.press("a");
  await sees(page, "Row 2 of 29");
  await page.keyboard.press("r");
  await sees(page, "Row 3 of 29");
  await page.keyboard.press("c");
  await page.getByRole("textbox", { name: "answer" }).fill("It is four.");
  await checkScreen(page, "run-correct");
  await submit(page, "Save correction");
  await page.getByRole("tab", { name: "Fields" }).click();
  await checkScreen(page, "run-corrected");
  await page.reload();
  await sees(page, "1 accepted · 1 corrected · 1 rejected");
  await button(page, "Save as dataset").click();
  await field(page, "Dataset name").fill("golden");
  await choose(page, "Rows", "Only the accepted");
  await submit(page, "Save");
  expect(parseLines(await owner.text("GET W/datasets/golden/download")).map(({ answer }) => answer)).toEqual([
    "It is 0.",
    "It is four.",
  ]);

  await button(page, "Histograms").click();
  await page.getByRole("img", { name: "Histogram of question" }).locator("svg").first().waitFor();
  await checkScreen(page, "run-histograms");
  await button(page, "Histograms").click();
  await page.getByRole("button", { name: /^early.*10 dropped/ }).click();
  await sees(page.getByRole("grid"), "n < 30");
  await button(page, "See why").click();
  await sees(page.getByRole("grid"), "Too long");
  await page.setViewportSize({ width: 820, height: 1100 });
  await checkScreen(page, "run-failed-tablet");

  standIn.script = () => "It is 49.";
  await button(page, "Retry failed rows").click();
  await sees(page, "Succeeded");
  // Thirty rows, the probe that follows the refusal, and the row that is tried again.
  expect(standIn.calls).toHaveLength(32);
  await page.goto(`/w/${owner.workspace}/settings/usage`);
  await page.getByRole("img", { name: "By day" }).locator("svg").first().waitFor();
  await checkScreen(page, "settings-usage");
});

test("R9: a run that reaches its budget goes on once it is raised, and can be paused and cancelled", async () => {
  const { owner, pipeline } = await setUp(() => ({ delay: 1000 }), { maxConcurrency: 1 });
  const run = await owner.run(pipeline, { budget: 0 });
  const page = await openPage(owner, `W/runs/${run.id}`);
  await button(page, "Raise budget").waitFor();
  await checkScreen(page, "run-paused");
  await button(page, "Raise budget").click();
  await field(page, "Budget for the whole run").fill("3");
  await submit(page, "Save and resume");
  await button(page, "Pause").waitFor();
  await checkScreen(page, "run-running");
  await button(page, "Pause").click();
  await button(page, "Resume").click();
  await button(page, "Pause").waitFor();
  await fromMenu(page, "Actions for this run", "Cancel run");
  await submit(page, "Cancel run");
  expect(await owner.call(`GET W/runs/${run.id}`)).toMatchObject({ status: "cancelled", budget: 3 });
  await fromMenu(page, "Actions for this run", "Delete run");
  await submit(page, "Delete");
  await sees(page, "No runs yet");
});

test("E5: the estimate spends nothing until it is asked for, and the run reuses its calls", async () => {
  const { owner, standIn, pipeline } = await setUp(() => ({ usage: { input: 5000, output: 1000 } }));
  const page = await openPage(owner, `W/pipelines/${pipeline}`);
  await button(page, "Run").click();
  await button(page, "Estimate").waitFor();
  await checkScreen(page, "start-run");
  expect(standIn.calls).toHaveLength(0);
  await button(page, "Estimate").click();
  await sees(page.getByRole("group", { name: "Estimated cost" }), "$0.60");
  await field(page, "Budget").fill("0.1");
  await sees(page, "the estimate is above its budget");
  await checkScreen(page, "start-run-estimate");
  await field(page, "Budget").fill("2");
  await field(page, "Rows").fill("25");
  await submit(page, "Start run");
  await sees(page, "Succeeded");
  expect(standIn.calls).toHaveLength(25);
});

test("R2: the rows that a run read are told by source, where it has several", async () => {
  const owner = await signUp();
  await owner.upload("posts", [{ n: 1 }, { n: 2 }]);
  await owner.upload("seen", [{ n: 2 }, { n: 3 }, { n: 4 }]);
  const document = graph(
    ["posts", "dataset", { dataset: "posts" }],
    ["seen", "dataset", { dataset: "seen" }],
    ["fresh", "join", { on: ["n"], mode: "anti" }, "posts", "seen>right"],
    ["out", "output", {}, "fresh"],
  );
  const { id } = await owner.call("POST W/pipelines", document);
  const run = await owner.wait((await owner.call(`POST W/pipelines/${id}/runs`, {})).id);
  const page = await openPage(owner, `W/runs/${run.id}`);
  await sees(page, "from 5 in (posts: 2; seen: 3)");
  await checkScreen(page, "run-sources");
});
