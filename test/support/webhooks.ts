import { randomUUID } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { chain } from "./client.ts";

export const REVIEWS = [
  { id: 1, text: "Sturdy", note: null, meta: { stars: 5, shop: "north" } },
  { id: 2, text: "Broke", note: "returned", meta: { stars: 1, shop: "south" } },
];

/** Makes the dataset `reviews` and a pipeline that keeps the good ones. Gives the pipeline's route. */
export async function goodReviews(owner) {
  await owner.upload("reviews", REVIEWS);
  const document = chain(
    ["reviews", "dataset", { dataset: "reviews" }],
    ["good", "filter", { where: "meta.stars >= 4" }],
    ["out", "output"],
  );
  return `W/pipelines/${(await owner.call("POST W/pipelines", document)).id}`;
}

/** Posts to a webhook, signed. */
export function post({ url, secret }, body, { id = randomUUID(), at = new Date(), wait } = {}) {
  const sent = typeof body === "string" ? body : JSON.stringify(body);
  const headers = {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(at / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, at, sent),
  };
  return fetch(wait ? `${url}?wait=${wait}` : url, { method: "POST", headers, body: sent });
}
