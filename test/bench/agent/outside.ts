import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { text as readText } from "node:stream/consumers";
import { connectMcp } from "../../support/mcp.ts";
import { printSummary, printTrial } from "./report.ts";
import { inputTokens } from "./tokens.ts";
import { setUp } from "./trial.ts";

const FORWARDED = /^(accept|content-type|mcp-.*)$/;

/** Passes a client's requests on with the trial's key, and notes each tool call with its result. */
async function relay({ url, key }, calls) {
  const server = createServer(async (request, response) => {
    const body = await readText(request);
    const headers = Object.entries(request.headers).filter(([name]) => FORWARDED.test(name));
    const began = Date.now();
    const reply = await fetch(`${url}/mcp`, {
      method: request.method,
      headers: [...headers, ["Authorization", `Bearer ${key}`]],
      body: body || undefined,
    });
    const text = await reply.text();
    if (reply.ok && body.includes('"tools/call"')) {
      const { params } = JSON.parse(body);
      const { result, error } = JSON.parse(/^data: (.+)$/m.exec(text)?.[1] ?? text);
      const said = result?.content.map((part) => part.text).join("\n") ?? error.message;
      calls.push({
        name: params.name,
        input: params.arguments,
        text: said,
        isError: result?.isError ?? !result,
        began,
        ended: Date.now(),
      });
    }
    response.writeHead(reply.status, { "Content-Type": reply.headers.get("Content-Type") ?? "text/plain" }).end(text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** Sets each task up for an outside MCP client, then judges those that standard input names. */
export async function serveOutside(url, tasks, options) {
  const waiting = new Map();
  for (const task of tasks) {
    const [trial, calls] = [await setUp(url, task), []];
    const server = await relay(trial, calls);
    waiting.set(task.name, { task, trial, calls, server });
    console.log(`${task.name}: http://127.0.0.1:${server.address().port}/mcp\n  ${task.request}`);
  }
  console.log("\nWhen the client has finished a task, enter its name, then the client's last reply, on one line.");
  const results = [];
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, ...reply] = line.split(" ");
    if (!waiting.has(name)) continue;
    const { task, trial, calls } = waiting.get(name);
    const mcp = await connectMcp(trial);
    const { tools } = await mcp.client.listTools();
    const seconds = calls.length > 0 ? (calls.at(-1).ended - calls[0].began) / 1000 : 0;
    results.push({
      task: name,
      fault: await trial.judge(reply.join(" ")),
      calls,
      tokens: inputTokens(tools, task.request, calls),
      seconds,
    });
    printTrial(results.at(-1), options);
    waiting.delete(name);
    if (waiting.size === 0) break;
  }
  if (results.length > 0) printSummary("An outside client (time runs from its first call to its last)", results);
  return results;
}
