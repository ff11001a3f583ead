import type { z } from "zod";
// The Worker's declarations, not its sources, which do not check under DOM types. `tsc` writes them.
import type { AnyAction } from "../../../../.build/types/worker/actions/index.d.ts";

export type Route = AnyAction["route"];

type ActionAt<R extends Route> = Extract<AnyAction, { route: R }>;

/** An empty zod object reads as "no keys at all", which would forbid `workspace`. */
type Declared<T> = { [K in keyof T as string extends K ? never : K]: T[K] };

/** Path parameters, query and body as one object. */
export type Input<R extends Route> = Declared<z.input<ActionAt<R>["input"]>> &
  (R extends `${string} W${string}` ? { workspace: string } : unknown);

export type Reply<R extends Route> = ActionAt<R>["output"] extends z.ZodType
  ? z.output<ActionAt<R>["output"]>
  : unknown;

/** One element of a list route's reply. */
export type Item<R extends Route> = Reply<R> extends { items: (infer T)[] } ? T : never;
