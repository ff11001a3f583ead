import { existsSync } from "node:fs";
import { join } from "node:path";

/** The package's folder. The bundled command lies as deep in it as this file does. */
export const root = join(import.meta.dirname, "..");
export const built = join(root, ".build");

/** An installed package holds only what was built. */
export const isCheckout = existsSync(join(root, "worker"));

/** Keeps wrangler and miniflare off the network, but for what they are asked to do. */
export const offline = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_NO_SKILLS_UPDATE_PROMPTS: "true",
};
