import { ModelClient, type Submit } from "../models/client.ts";
import { DEFAULT_BUDGET, Halt, type AccountUsage, type Models } from "../models/contract.ts";
import { noTally } from "../models/cost.ts";
import type { Asker } from "../models/gate/protocol.ts";
import { rationed } from "../models/ration.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { newId } from "../storage/ids.ts";
import { GateLine, unreachable } from "./gate/line.ts";
import { gateStub } from "./gate/stub.ts";
import { workspaceOf } from "./stubs.ts";

/** Looks up each endpoint when it is first asked for. After a halt that would meet every call to it, none is sent. */
function submitter(env: Env, workspace: string, asker: Omit<Asker, "endpoint">, previewBudget?: number): Submit {
  const lines = new Map<string, Promise<GateLine>>();
  const halts = new Map<string, Halt>();
  const open = async (name: string) => {
    try {
      const { endpoint, gate } = await workspaceOf(env, workspace).spend.route(asker.account, name, previewBudget);
      return new GateLine({ ...asker, endpoint }, () => gateStub(env, workspace, gate));
    } catch (error) {
      throw error instanceof Refusal ? new Halt("endpoint", error.message) : unreachable();
    }
  };
  return async (name, ask) => {
    if (!lines.has(name)) lines.set(name, open(name));
    const line = await lines.get(name)!;
    if (halts.has(name)) throw halts.get(name);
    return line.submit(ask).catch((halt: Halt) => {
      if (halt.code !== "waiting" && halt.code !== "call_limit") {
        halts.set(name, halt);
        line.halt(halt);
      }
      throw halt;
    });
  };
}

/** Model access for one step of a run, whose account the workspace's `spend` has opened. */
export const runModels = (
  env: Env,
  workspace: string,
  { run, bypassCache }: { run: string; bypassCache?: boolean },
): Models =>
  new ModelClient(submitter(env, workspace, { account: run, kind: "run", cache: bypassCache ? "bypass" : "use" }));

/** Model access for one preview (R10). It has an account of its own, which `close` ends. */
export function previewModels(
  env: Env,
  workspace: string,
  { budget = DEFAULT_BUDGET, cachedOnly }: { budget?: number; cachedOnly?: boolean } = {},
): Models & { close(): Promise<AccountUsage> } {
  const account = newId("preview");
  const submit = submitter(env, workspace, { account, kind: "preview", cache: cachedOnly ? "only" : "use" }, budget);
  const limited = cachedOnly ? submit : rationed(submit);
  let used = false;
  const client = new ModelClient((name, ask) => {
    used = true;
    return limited(name, ask);
  });
  return {
    forRow: (...row) => client.forRow(...row),
    close: async () => (used ? workspaceOf(env, workspace).spend.close(account) : { ...noTally(), nodes: {} }),
  };
}
