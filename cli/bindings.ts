// Turns wrangler.toml into miniflare's options. It is a process of its own, so that a server never loads wrangler.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { unstable_getMiniflareWorkerOptions } from "wrangler";
import { built, root } from "./paths.ts";

const { workerOptions } = unstable_getMiniflareWorkerOptions(join(root, "wrangler.toml"));

// The file is packed, so it holds no path of this machine.
const assets = { ...(workerOptions.assets as object), directory: undefined };
writeFileSync(join(built, "bindings.json"), JSON.stringify({ ...workerOptions, rootPath: undefined, assets }));
