import type { z } from "zod";
import { atLeast, authorOf } from "../auth/caller.ts";
import { workspaceOf } from "../objects/stubs.ts";
import { parseInput } from "../pipeline/input.ts";
import { Refusal } from "../pipeline/refusal.ts";
import type { Access, AccountContext, Action, Context, Output, PublicContext, Result, Route } from "./action.ts";

type AnyContext = PublicContext | AccountContext | Context;

/** Refuses a caller whose role or kind is not enough for the action (T1). */
export function authorize({ access, personOnly }: Pick<Action, "access" | "personOnly">, context: AnyContext): void {
  if (access === "public") return;
  const who = "caller" in context ? context.caller : "credential" in context ? context.credential : undefined;
  if (!who) throw new Refusal(401, "unauthorized", "Sign in, or send an API key as `Authorization: Bearer KEY`.");
  if (access !== "account" && !("role" in who && atLeast(who.role, access))) {
    throw new Refusal(403, "forbidden", `This needs the ${access} role in the workspace.`);
  }
  if (personOnly && who.kind !== "person") throw new Refusal(403, "forbidden", "Only a signed-in person can do this.");
}

/** The one way into an action, from any door: checks the caller and the input, runs it, and audits it. */
export async function perform<I extends z.ZodObject, O extends Output, A extends Access>(
  action: Action<Route, I, O, A>,
  input: z.input<I>,
  context: Parameters<Action<Route, I, O, A>["run"]>[1],
): Promise<Result<O>> {
  authorize(action, context);
  const parsed = parseInput(action.input, input);
  const result = await action.run(parsed, context);
  const admitted: AnyContext = context;
  if (action.audit && "caller" in admitted) {
    const entry = { author: authorOf(admitted.caller), action: action.name, detail: action.audit(parsed, result) };
    await workspaceOf(admitted.env, admitted.workspace).audit.record(entry);
  }
  return result;
}
