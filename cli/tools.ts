import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Failure } from "./failure.ts";
import { offline, root } from "./paths.ts";

interface ToolOptions {
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
  /** Gives it the terminal, so that it can show progress and ask questions. */
  shown?: boolean;
}

/** Runs a script of the checkout. Gives what it printed, or fails with that. */
export async function tool(
  script: string,
  args: string[],
  { cwd = root, env, input, shown }: ToolOptions = {},
): Promise<string> {
  const child = spawn(process.execPath, [join(root, script), ...args], {
    cwd,
    env: { ...process.env, ...offline, NODE_ENV: "production", ...env },
    stdio: shown ? "inherit" : "pipe",
  });
  child.stdin?.end(input);
  const [[status], output, errors] = await Promise.all([
    once(child, "exit"),
    child.stdout ? text(child.stdout) : "",
    child.stderr ? text(child.stderr) : "",
  ]);
  if (status !== 0) throw new Failure(`${script.split("/")[1]} ${args[0] ?? ""} failed.\n${output}${errors}`.trim());
  return output;
}

export const wrangler = (args: string[], options?: ToolOptions): Promise<string> =>
  tool("node_modules/wrangler/wrangler-dist/cli.js", args, options);
