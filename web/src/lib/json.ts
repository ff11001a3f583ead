import { parseJson, type Value } from "#worker/fields/values.ts";
import { messageOf } from "./api/client.ts";

/** Parses JSON that a person gave, losing no digits. `what` names it in the failure. */
export function readJson<T = Value>(text: string, what: string): T {
  try {
    return parseJson<T>(text);
  } catch (error) {
    throw new Error(`${what} is not valid JSON: ${messageOf(error)}`, { cause: error });
  }
}
