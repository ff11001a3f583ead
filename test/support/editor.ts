import { expect } from "vitest";
import { openPage } from "./browser.ts";
import { signUp } from "./client.ts";

export const REVIEWS = [
  { text: "<p>Boils fast and looks <b>great</b> on the counter.</p>", meta: { stars: 5, shop: "north" } },
  { text: "The lid broke in a week.   See https://example.com/lid", meta: { stars: 1, shop: "south" } },
  { text: "水很快就烧开了，而且声音很小。", meta: { stars: 4, shop: "east" } },
  { text: "Fine for the price, though the cord is short.", meta: { stars: 3, shop: "north" } },
  { text: "<script>window.hacked = true</script><img src=x onerror=hacked=true>", meta: { stars: 2, shop: "west" } },
];

export const SOURCE = ["reviews", "dataset", { dataset: "reviews" }];

/** Polls the function until the matcher passes. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000 });

/** A new account with the `reviews` dataset. */
export async function withReviews(options) {
  const account = await signUp(options);
  await account.upload("reviews", REVIEWS);
  return account;
}

/** Opens a pipeline, given by id or as a document, with the means to work its editor. */
export async function openEditor(account, pipeline, options) {
  const id = typeof pipeline === "string" ? pipeline : (await account.call("POST W/pipelines", pipeline)).id;
  const page = await openPage(account, `W/pipelines/${id}`, options);
  await page.getByRole("region", { name: "Canvas" }).waitFor();
  const node = (name) => page.locator(`.svelte-flow__node[data-id="${name}"]`);
  const state = () => account.call(`GET W/pipelines/${id}`);
  const inspector = page.getByRole("complementary", { name: "Inspector" });
  const button = (name) => page.getByRole("button", { name, exact: true });

  /** The centre of an element, once the view has stopped moving. */
  async function centre(locator) {
    let box;
    for (let last = ""; last !== JSON.stringify(box); await page.waitForTimeout(60)) {
      last = JSON.stringify(box) ?? "";
      box = await locator.boundingBox();
    }
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Presses on an element and moves to another, or to a point. `page.mouse.up()` lets go. */
  async function carry(from, to) {
    const start = await centre(from);
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(start.x + 8, start.y + 8);
    const end = "x" in to ? to : await centre(to);
    await page.mouse.move(end.x, end.y, { steps: 5 });
  }

  return {
    id,
    page,
    node,
    state,
    inspector,
    button,
    centre,
    carry,
    rows: page.getByRole("region", { name: "Rows" }),
    port: (name, side) => node(name).locator(`.svelte-flow__handle.${side}`).first(),
    wire: (from, to) => page.locator(`path[data-wire="${from} ${to}"]`),
    field: (label) => inspector.getByLabel(label, { exact: true }),
    edges: async () => (await state()).edges.map(({ from, to }) => `${from} ${to}`).sort(),
    params: async (name) => (await state()).nodes.find((each) => each.id === name)?.params,
    mutate: (...mutations) => account.call(`POST W/pipelines/${id}/mutations`, { mutations }),
    saved: () => page.locator('[data-standing="Saved"]').waitFor(),
    async choose(label, option) {
      await page.getByRole("combobox", { name: label, exact: true }).click();
      await page.getByRole("option", { name: option }).first().click();
    },
    /** Takes an operator from the open palette. */
    async pick(operator) {
      await page.getByRole("dialog", { name: "Palette" }).getByRole("combobox").fill(operator);
      await page.locator(`[data-selected][data-value="${operator}"]`).waitFor();
      await page.keyboard.press("Enter");
    },
  };
}
