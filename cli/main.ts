import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { ApiError } from "../web/src/lib/api/client.ts";
import { describeProblem } from "../worker/pipeline/problems.ts";
import { Failure } from "./failure.ts";

const number = (what: string, allowed: (value: number) => boolean) => (text: string) => {
  if (text.trim() === "" || !allowed(Number(text))) throw new InvalidArgumentError(`It takes ${what}.`);
  return Number(text);
};

const port = number("a port, from 0 to 65535", (value) => Number.isInteger(value) && value >= 0 && value <= 65_535);

const collect = (value: string, earlier: string[]) => [...earlier, value];

const server = () => new Option("--server <url>", "a running service; its API key is read from SLUICE_KEY");
const requiredServer = () => server().env("SLUICE_SERVER").makeOptionMandatory();
const data = () => new Option("--data <dir>", "where all state is kept").default(".sluice");

const program = new Command("sluice").description(manifest.description).version(manifest.version);

program
  .command("serve")
  .description("serve the whole service on this machine")
  .option("--port <number>", "the port on 127.0.0.1", port, 8787)
  .addOption(data())
  .option("--inspector-port <number>", "open the V8 inspector", port)
  .action(async (options) => {
    await (await import("./build.ts")).build();
    const { url } = await (await import("./serve.ts")).serve(options);
    console.log(`Sluice is at ${url}`);
  });

const staged = (name: string) =>
  program
    .command(name)
    .argument("<pipeline>", "a pipeline document, as JSON")
    .option("--input <name=file>", "a file or folder for a dataset; may be repeated", collect, [])
    .option("--read <setting=value>", "how to read the inputs, such as delimiter=';'; may be repeated", collect, [])
    .option("--models <file>", "the model endpoints, as JSON")
    .addOption(server());

staged("run")
  .description("run a pipeline, and write each output to DIR/<node>.jsonl")
  .requiredOption("--out <dir>", "the folder for the outputs")
  .option(
    "--budget <dollars>",
    "pause at this spend (default: 5)",
    number("dollars", (value) => value >= 0),
  )
  .option(
    "--limit <rows>",
    "take only the first rows of each source",
    number("a count", (value) => Number.isInteger(value) && value > 0),
  )
  .addOption(
    new Option("--format <format>", "of the outputs").choices(["jsonl", "csv", "parquet", "zip"]).default("jsonl"),
  )
  .addHelpText("after", "\nExit status: 0 succeeded, 1 did not start, 2 partial, 3 paused, 4 failed, 5 cancelled.")
  .action(async (file, options) => {
    process.exitCode = await (await import("./run.ts")).run(file, options);
  });

staged("validate")
  .description("check a pipeline, and run nothing")
  .action(async (file, options) => (await import("./validate.ts")).validate(file, options));

program
  .command("pull")
  .description("write a pipeline's document to a file")
  .argument("<pipeline>", "its id or name")
  .argument("[file]", "by default, standard output")
  .addOption(requiredServer())
  .action(async (pipeline, file, options) => (await import("./sync.ts")).pull(pipeline, file, options));

program
  .command("push")
  .description("make a pipeline's draft what a file says, or create the pipeline")
  .argument("<file>")
  .addOption(requiredServer())
  .option("--pipeline <pipeline>", "its id or name, if not the one that the file came from")
  .addOption(new Option("--new", "create a pipeline, wherever the file came from").conflicts("pipeline"))
  .option("--force", "replace edits that the file has not seen")
  .option("--publish", "also make it the version that triggers run")
  .action(async (file, options) => (await import("./sync.ts")).push(file, options));

program
  .command("reset-password")
  .description("print a link with which an account's password can be set")
  .argument("<email>")
  .addOption(data())
  .option("--deployed <url>", "the service on Cloudflare, through wrangler's login")
  .action(async (email, options) => (await import("./reset-password.ts")).resetPassword(email, options));

try {
  await program.parseAsync();
} catch (error) {
  const expected =
    error instanceof Failure || error instanceof ApiError || (error instanceof Error && "syscall" in error);
  const problems = error instanceof ApiError ? error.problems.map(describeProblem) : [];
  console.error(expected ? problems.join("\n") || (error as Error).message : error);
  process.exit(1);
}
