// Builds what the package ships. Node strips no types inside node_modules, so the command is bundled.
import { globSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build as bundle } from "esbuild";
import { build } from "./build.ts";
import { built, root } from "./paths.ts";

await build({ web: true });
for (const old of globSync("cli*.js", { cwd: built })) rmSync(join(built, old));
await bundle({
  entryPoints: { cli: join(root, "cli/main.ts") },
  outdir: built,
  chunkNames: "cli-[hash]",
  bundle: true,
  splitting: true,
  platform: "node",
  format: "esm",
  external: ["commander", "miniflare"],
});
