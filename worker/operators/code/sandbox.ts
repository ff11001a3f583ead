import release from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSWASMModule,
} from "quickjs-emscripten-core";
import { OverBudget } from "../../fields/budget.ts";
import { isExact, isObject, mayHoldExact, numberFrom, type Row, type Value } from "../../fields/values.ts";
import { GUEST, MAX_ITEMS } from "./guest.ts";
import { weighed } from "./weighed.ts";
import { TO_DELETE } from "./source.ts";

const PAGES_PER_MIB = 16;
const MAX_MIB = 40;
/** Small enough that QuickJS reports endless recursion before the host's own stack runs out. */
const MAX_STACK_BYTES = 96 * 1024;
/** QuickJS checks in after every 10,000 calls and branches, those of the meters included. */
const MAX_CHECKS = 2000;
/** One turn can run through all of the code, so code longer than this gets fewer. */
const SHORT_CHARS = 4000;
/** A last bound, for work that slips past the meters. A deployed Worker's clock stands still, and its CPU limit does this job. */
const MAX_MILLISECONDS = 5000;
const MAX_PROGRAMS = 8;

const TOO_MANY_STEPS =
  `The code takes too many steps for one row. The most is ${MAX_CHECKS / 100} million calls, branches and operations, ` +
  `and ${MAX_ITEMS / 1e6} million items through built-ins.`;

interface Program {
  context: QuickJSContext;
  treat: QuickJSHandle;
}

/** One QuickJS in one bounded memory, shared by the whole isolate. Each piece of code has a runtime of its own. */
class Sandbox {
  /** Set once QuickJS has been cut off in the middle of a call, after which its memory cannot be trusted to come back. */
  spoilt = false;
  readonly #quickjs: QuickJSWASMModule;
  /** In order of last use. */
  readonly #programs = new Map<string, Program>();
  #checks = 0;
  #deadline = 0;

  constructor(quickjs: QuickJSWASMModule) {
    this.#quickjs = quickjs;
  }

  #overrun = (): boolean => this.#checks > MAX_CHECKS || Date.now() > this.#deadline;

  #discard(body: string): void {
    const program = this.#programs.get(body);
    this.#programs.delete(body);
    if (!program || this.spoilt) return;
    program.treat.dispose();
    program.context.dispose();
  }

  #load(body: string): Program {
    const [oldest] = this.#programs.keys();
    if (oldest !== undefined && this.#programs.size >= MAX_PROGRAMS) this.#discard(oldest);
    const context = this.#quickjs.newContext();
    context.runtime.setMaxStackSize(MAX_STACK_BYTES);
    context.runtime.setInterruptHandler(
      () => ((this.#checks += Math.max(1, body.length / SHORT_CHARS)), this.#overrun()),
    );
    const handles = [
      context.unwrapResult(context.evalCode(GUEST, "code", { type: "global" })),
      context.newString(weighed(body)),
      context.newFunction("stop", () => void (this.#checks = Infinity)),
    ] as const;
    const [guest, ...values] = handles;
    const treat = context.unwrapResult(context.callFunction(guest, context.undefined, values));
    for (const handle of handles) handle.dispose();
    return { context, treat };
  }

  run(body: string, json: string, seed: number): string {
    this.#checks = 0;
    this.#deadline = Date.now() + MAX_MILLISECONDS;
    try {
      const program = this.#programs.get(body) ?? this.#load(body);
      this.#programs.delete(body);
      this.#programs.set(body, program);
      const { context, treat } = program;
      const values = [context.newString(json), context.newNumber(seed)];
      const result = context.callFunction(treat, context.undefined, values);
      const outcome = result.error ? "#" : context.getString(result.value);
      for (const handle of [...values, result]) handle.dispose();
      // Whatever an unfinished call or a waiting promise holds goes with its runtime.
      if (!outcome.startsWith("=") && (outcome === "#" || outcome.includes("out of memory"))) this.#discard(body);
      else if (context.runtime.hasPendingJob()) this.#discard(body);
      return outcome;
    } catch (error) {
      this.spoilt = true;
      this.#discard(body);
      return `!${String(error)}`;
    }
  }
}

async function start(): Promise<Sandbox> {
  const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MIB, maximum: MAX_MIB * PAGES_PER_MIB });
  // Outside a Worker, the package reads its own file.
  const wasmModule = navigator.userAgent === "Cloudflare-Workers" ? (await import("./wasm.ts")).default : undefined;
  return new Sandbox(await newQuickJSWASMModuleFromVariant(newVariant(release, { wasmMemory, wasmModule })));
}

let shared: Sandbox | undefined;

const wrapExact = (_: string, value: unknown): unknown => (isExact(value) ? { $exact: value.rawJSON } : value);

const unwrapExact = (_: string, value: unknown): unknown =>
  isObject(value) && typeof value.$exact === "string" ? numberFrom(value.$exact) : value;

/** Gives a function that runs the body of a function of `row`. `seed` starts its `Math.random`. */
export async function sandboxed(body: string): Promise<(row: Row, seed: number) => Value> {
  const sandbox = shared && !shared.spoilt ? shared : (shared = await start());
  return (row, seed) => {
    const json = JSON.stringify(row);
    const outcome = sandbox.run(body, mayHoldExact(json) ? JSON.stringify(row, wrapExact) : json, seed);
    if (outcome === "#") throw new OverBudget(TOO_MANY_STEPS);
    if (/^(?:!InternalError: out of memory|!null$|$)/.test(outcome))
      throw new OverBudget(`The code needs more than ${MAX_MIB} MiB for one row.`);
    if (outcome.startsWith("-")) throw new Error(`The code deletes \`${outcome.slice(1)}\`. ${TO_DELETE}`);
    if (outcome.startsWith("!")) throw new Error(`The code threw ${outcome.slice(1)}`);
    if (outcome === "=undefined") throw new Error("The code must return an object, a list of objects, or null.");
    return JSON.parse(outcome.slice(1), outcome.includes('"$exact"') ? unwrapExact : undefined) as Value;
  };
}
