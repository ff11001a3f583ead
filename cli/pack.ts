// Builds what the package ships. Node strips no types inside node_modules, so the command is bundled.
import { join } from "node:path";
import { build as bundle } from "esbuild";
import { build } from "./build.ts";
import { built, root } from "./paths.ts";

await build({ web: true });
await bundle({
  entryPoints: [join(root, "cli/main.ts")],
  outfile: join(built, "cli.js"),
  bundle: true,
  platform: "node",
  format: "esm",
  external: ["commander", "miniflare", "wrangler", "zod"],
});
