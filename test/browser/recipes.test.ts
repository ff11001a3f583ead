import { expect, test } from "vitest";
import { button, checkScreen, choose, field, openPage, pickFiles, sees, submit } from "../support/browser.ts";
import { jsonl, signUp } from "../support/client.ts";

test("a recipe is fitted to a file uploaded on the spot, and its pipeline runs", async () => {
  const owner = await signUp();
  const { items } = await owner.call("GET /api/recipes");
  const recipe = items.find(({ models, datasets }) => models.length === 0 && datasets.length === 1);
  const [slot] = recipe.datasets[0].fields;
  const page = await openPage(owner, "W/recipes");
  await sees(page, recipe.title);
  await checkScreen(page, "recipes");
  await page.getByRole("button", { name: items.find(({ models }) => models.length > 0).title }).click();
  await choose(page, /^Dataset: /, "sample-reviews");
  await checkScreen(page, "recipe-with-model");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: recipe.title }).click();
  await button(page, "Upload").click();
  const posts = [
    {
      title: "Weirs",
      post: {
        body: "A weir holds back a river so that the water above it stays deep enough for boats. The keeper of the lock opens the gates in the morning, and closes them when the last barge has gone by. In a dry summer he lets less through, and the mills below have to wait their turn for it, as they have done for many years.",
      },
    },
  ];
  await pickFiles(page, () => button(page, "choose files").click(), { "posts.jsonl": jsonl(posts) });
  await submit(page, "Upload");
  expect(await button(page, "Create pipeline").isDisabled()).toBe(true);
  await choose(page, `Field for ${slot.name}`, "post.body");
  await field(page, "Name").fill("Tidy posts");
  await checkScreen(page, "recipe-mapping");
  await submit(page, "Create pipeline");
  await page.waitForURL(/pipelines\/\w+$/);
  const run = await owner.run(page.url().split("/").at(-1));
  expect(run).toMatchObject({ status: "succeeded", pipelineName: "Tidy posts", rows: { in: 1, out: 1 } });
});
