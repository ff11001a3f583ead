import { encode } from "fast-png";
import { expect, test } from "vitest";
import {
  button,
  checkScreen,
  choose,
  downloaded,
  field,
  fromMenu,
  openPage,
  pickFiles,
  sees,
  submit,
} from "../support/browser.ts";
import { jsonl, signUp } from "../support/client.ts";
import { zip } from "../support/files.ts";
import { listen } from "../support/listen.ts";

const tab = (page, name) => page.getByRole("tab", { name }).click();

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

test("F7: of several dropped files a broken one fails alone, and versions can be restored", async () => {
  const owner = await signUp();
  const page = await openPage(owner, "W/datasets");
  await button(page, "Add dataset").waitFor();
  const reviews = Array.from({ length: 60 }, (_, i) => ({
    text: "Sturdy and quiet. ".repeat(1 + ((i * i) % 9)),
    stars: 1 + ((i * i) % 5),
    shop: ["north", "south"][i % 2],
  }));
  await drop(page, {
    "Shop reviews.jsonl": jsonl(reviews),
    "broken.jsonl": '{"text":"a"}\n{"text":\n',
    "more.csv": "text,stars,shop\nFine,3,north\n",
  });
  await field(page, "Dataset name").fill("reviews");
  await page.getByText("Read settings").click();
  await checkScreen(page, "upload");
  await button(page, "Upload").click();
  await button(page, "Try again").waitFor();
  expect(await page.getByRole("alert").textContent()).toMatch(/line 2/i);
  await checkScreen(page, "upload-error");
  await page.keyboard.press("Escape");
  await checkScreen(page, "datasets");

  await page.getByRole("link", { name: "reviews", exact: true }).click();
  await page.getByRole("tab", { name: "Rows 61" }).waitFor();
  await tab(page, "Profile");
  await page.getByRole("img", { name: "Histogram of stars" }).locator("svg").first().waitFor();
  await checkScreen(page, "dataset-profile");
  await tab(page, "Files");
  await button(page, "Remove more.csv").click();
  await submit(page, "Remove");
  await page.getByRole("tab", { name: "Rows 60" }).waitFor();
  await checkScreen(page, "dataset-files");
  await tab(page, "Versions");
  await button(page, "Restore version 2").click();
  await page.getByRole("tab", { name: "Rows 61" }).waitFor();
  await checkScreen(page, "dataset-versions");

  await fromMenu(page, "Actions for reviews", "Paste rows");
  await page.getByRole("textbox", { name: "Rows" }).fill('{"text":"Pasted","stars":8123456789012345671}');
  await submit(page, "Save rows");
  const { text } = await downloaded(page, () => fromMenu(page, "Other formats", /^CSV/));
  expect(text).toContain("Pasted,8123456789012345671");
});

test("a dataset comes from a URL with read settings, and from a large file in parts", async () => {
  const owner = await signUp();
  const files = await listen((_, response) => response.end("zip|town\n10115|Berlin\n"));
  const page = await openPage(owner, "W/datasets", { allow: [/ERR_FAILED/] });
  await button(page, "Add dataset").click();
  await checkScreen(page, "upload-empty");
  await field(page, "URL").fill(`${files}/towns.data`);
  await page.keyboard.press("Enter");
  await page.getByText("Read settings").click();
  await choose(page, "Format", "CSV");
  await field(page, "Delimiter").fill("|");
  await field(page, "Keep as text").fill("zip");
  await submit(page, "Upload");
  expect((await owner.call("GET W/datasets/towns/rows")).items[0].row).toEqual({ zip: "10115", town: "Berlin" });

  const large = jsonl(Array.from({ length: 3400 }, (_, n) => ({ n, text: "x".repeat(10_000) })));
  await page.route("**/parts/2", (route) => route.abort(), { times: 1 });
  await button(page, "Add dataset").click();
  await pickFiles(page, () => button(page, "choose files").click(), { "large.jsonl": large });
  await submit(page, "Upload");
  expect((await owner.call("GET W/imports")).items[0]).toMatchObject({ dataset: "large", status: "succeeded" });
  expect((await owner.text("GET W/datasets/large/download")) === large).toBe(true);
});

test("F6: a choice made in reading a file is told, and can be changed on the spot", async () => {
  const owner = await signUp();
  const page = await openPage(owner, "W/datasets");
  await button(page, "Add dataset").waitFor();
  await drop(page, { "sums.tsv": "What is two and two?\t4\nWhat is three and four?\t7\n" });
  await button(page, "Upload").click();
  await sees(page, "The first line looks like data");
  await page.getByText("Read settings").click();
  await field(page, "Columns").fill("question, answer");
  await submit(page, "Read again");
  const { items } = await owner.call("GET W/datasets/sums/rows");
  expect(items.map(({ row }) => row)).toEqual([
    { question: "What is two and two?", answer: 4 },
    { question: "What is three and four?", answer: 7 },
  ]);
});

test("T4, F1, F8: a row stays text, and keeps its digits, names, nesting and images", async () => {
  const owner = await signUp();
  const script = `<script>window.ran = 1</script><img src=x onerror="window.ran = 1">`;
  await owner.upload(
    "odd",
    [
      `{"id":8123456789012345671,"text":${JSON.stringify(script)},"<b>name</b>":"x","__proto__":"kept","meta":{"tags":["a","b"],"by":{"name":null}}}`,
      JSON.stringify({ id: 2, text: "数据流水线把原始文本变成可用的训练样本。".repeat(9), meta: { tags: [] } }),
      JSON.stringify({ id: 3, text: "A long line of words. ".repeat(20_000) }),
    ].join("\n"),
  );
  const pixels = new Uint8Array(64 * 48 * 3).map((_, i) => (i * 7) % 200);
  await owner.call(
    "POST W/datasets/odd/files?filename=stripes.png",
    encode({ width: 64, height: 48, channels: 3, data: pixels }),
  );
  const page = await openPage(owner, "W/datasets/odd");
  await page.getByRole("gridcell", { name: "8123456789012345671" }).waitFor();
  await page.getByRole("columnheader", { name: "<b>name</b>" }).waitFor();
  await page.getByRole("gridcell", { name: "kept" }).waitFor();
  const image = page.getByRole("img", { name: "stripes.png" });
  await checkScreen(page, "dataset-rows");
  await image.scrollIntoViewIfNeeded();
  await expect.poll(() => image.evaluate((it) => it.naturalWidth), { timeout: 20_000 }).toBe(64);
  await page.getByRole("gridcell", { name: script }).click();
  await sees(page.getByRole("dialog"), script);
  await checkScreen(page, "row-detail");
  await page.keyboard.type("jj");
  await sees(page, "Show more (435,000 characters left)");
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("every one of a million rows can be reached, with few of them in the page", async () => {
  const owner = await signUp();
  await owner.upload("million", Array.from({ length: 1e6 }, (_, i) => `{"v":"r${i + 1}"}\n`).join(""));
  const page = await openPage(owner, "W/datasets/million");
  const shows = async (row) => {
    const cell = page.getByRole("gridcell", { name: `r${row}`, exact: true });
    const [box, grid] = [await cell.boundingBox(), await page.getByRole("grid").boundingBox()];
    expect(box.y).toBeGreaterThan(grid.y);
    expect(box.y + box.height).toBeLessThanOrEqual(grid.y + grid.height + 1);
  };
  await shows(1);
  await page.getByRole("grid").evaluate((grid) => (grid.scrollTop = grid.scrollHeight));
  await shows(1_000_000);
  await field(page, "Go to row").fill("654321");
  await page.keyboard.press("Enter");
  await shows(654_321);
  await page.getByRole("grid").hover();
  await page.mouse.wheel(0, -320);
  await shows(654_312);
  await page.getByRole("grid").press("Home");
  await shows(1);
  expect(await page.getByRole("row").count()).toBeLessThan(40);
});

test("a dataset of several files is named after what their names share", async () => {
  const page = await openPage(await signUp(), "W/datasets");
  await button(page, "Add dataset").waitFor();
  await drop(page, { "sales_may.csv": "n\n1\n", "sales_march.csv": "n\n2\n" });
  expect(await field(page, "Dataset name").inputValue()).toBe("sales");
});

test("an upload link's page names the files of a zip that were not read", async () => {
  const owner = await signUp();
  const { url } = await owner.call("POST W/datasets/sent/upload-link", {});
  const page = await openPage(owner, "W/datasets");
  await page.goto(url);
  const buffer = Buffer.from(zip({ "good.jsonl": '{"n": 1}', "broken.jsonl": "{" }));
  await page.locator("input").setInputFiles({ name: "sent.zip", mimeType: "application/zip", buffer });
  await sees(page, /The dataset has 1 row.\s+Not read: broken.jsonl/);
});

test("a note that several files share is said once", async () => {
  const page = await openPage(await signUp(), "W/datasets");
  await button(page, "Add dataset").waitFor();
  await drop(page, Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.csv`, "shop,town\nnorth,york\n"])));
  await button(page, "Upload").click();
  await sees(page, /Every file: .*header/);
  expect(
    await page
      .getByRole("list", { name: "Files" })
      .getByText(/first (row|line)/)
      .count(),
  ).toBe(1);
  await checkScreen(page, "upload-notes");
});
