import { z } from "zod";
import { roll } from "../../fields/hash.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced } from "../../pipeline/params.ts";

export const sample = operator({
  name: "sample",
  family: "structure",
  summary: "Keeps a number or a fraction of the rows: at random, or the first.",
  details: "The count is exact, rows keep their order, and the same seed picks the same rows again.",
  params: {
    rows: z.int().min(1).optional().describe("How many rows to keep."),
    fraction: z.number().gt(0).max(1).optional().describe("Or what share of them."),
    method: z.enum(["random", "first"]).default("random").describe("After `sort`, `first` gives the top rows."),
    seed: advanced(z.int32().default(0).describe("Another seed picks other rows.")),
  },
  schema({ rows, fraction }, shaping) {
    if (rows && fraction) shaping.wrong("fraction", "Set `rows` or `fraction`, not both.");
    if (!rows && !fraction) shaping.unfinished("rows", "Set `rows` or `fraction`: how much to keep.");
    return shaping.input;
  },
  example: {
    params: { rows: 2, method: "first" },
    input: [{ id: 1 }, { id: 2 }, { id: 3 }],
    output: [{ id: 1 }, { id: 2 }],
  },
  logic: ({ rows, fraction = 1, method, seed }) => ({
    kind: "pick",
    picker(total) {
      const size = rows ?? Math.round(total * fraction);
      const reason = method === "first" ? `Not among the first ${size} rows.` : `Not in the sample of ${size} rows.`;
      let [wanted, left] = [size, total];
      // Taking each row with the chance wanted / left makes every subset of that size equally likely.
      return () => {
        const chance = method === "first" ? 0 : roll(seed, left);
        if (chance * left-- >= wanted) return reason;
        wanted--;
        return true;
      };
    },
  }),
});
