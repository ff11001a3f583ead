import { Command } from "commander";
import { build } from "./build.ts";
import { serve } from "./serve.ts";

const program = new Command("sluice");

program
  .command("serve")
  .option("--port <number>", "the port on 127.0.0.1", Number, 8787)
  .option("--data <dir>", "where all state is kept", ".sluice")
  .option("--inspector-port <number>", "opens the V8 inspector", Number)
  .action(async (options: { port: number; data: string; inspectorPort?: number }) => {
    await build();
    const { url } = await serve(options);
    console.log(`Sluice is at ${url}`);
  });

await program.parseAsync();
