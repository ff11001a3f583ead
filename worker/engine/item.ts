import type { Row } from "../fields/values.ts";
import { fail, Fatal, type Verdict } from "../pipeline/logic.ts";
import { messageOf, NodeFailure } from "./job.ts";
import type { Tag } from "./lineage.ts";

/** A row on its way. `line` is its JSON, once that is known. */
export interface Item extends Tag {
  row: Row;
  line: string | undefined;
}

export const lineOf = (item: Item): string => (item.line ??= JSON.stringify(item.row));

/** What an error makes of the row that an operator threw it for (R3). A `Fatal` is thrown on. */
export function failure(node: string, error: unknown): Verdict {
  if (error instanceof Fatal) throw new NodeFailure(node, error.message);
  return fail(messageOf(error));
}
