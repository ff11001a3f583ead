import { createContext } from "svelte";
import type { Schema } from "#worker/fields/types.ts";
import type { Problem } from "#worker/pipeline/problems.ts";
import type { Entry, FormSchema } from "./schema.ts";

/** What every control of a parameter takes. */
export interface ControlProps {
  schema: FormSchema;
  value: Entry;
  onchange: (value: Entry) => void;
  /** The parameter's name, then keys or positions inside it, as problems give it. */
  path: string;
  /** Its accessible name. */
  label: string;
}

/** What the controls of one node's form know of its surroundings. */
export interface Scope {
  /** The fields that arrive at a port, by default the first. Undefined where they are not known yet. */
  fieldsAt(port?: string): Schema | undefined;
  faultsAt(path: string): Problem[];
  readonly disabled: boolean;
}

export const [useScope, provideScope] = createContext<Scope>();
