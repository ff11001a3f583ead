import { z } from "zod";
import { hashText, roll } from "../../fields/hash.ts";
import { keyOf } from "../../fields/order.ts";
import { toPort } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced } from "../../pipeline/params.ts";
import { fieldList, valuesAt } from "../whole/keys.ts";
import { byPort } from "./ports.ts";

const total = (amounts: number[]): number => amounts.reduce((a, b) => a + b, 0);

/** The position of the amount on which a share of their total falls. */
function landing(amounts: number[], share: number): number {
  let left = share * total(amounts);
  const at = amounts.findIndex((amount) => (left -= amount) < 0);
  return at < 0 ? amounts.length - 1 : at;
}

/** Whole counts in proportion to the weights, which add up to `rows`. */
function apportion(weights: number[], rows: number): number[] {
  const upTo = (count: number): number => Math.round((total(weights.slice(0, count)) / total(weights)) * rows);
  return weights.map((_, at) => upTo(at + 1) - upTo(at));
}

export const split = operator({
  name: "split",
  family: "structure",
  summary: "Deals rows at random to ports, in the given shares.",
  details:
    "Counts are exact, rows keep their order, and the same seed deals the same way again. With `group_by`, a group's port depends " +
    "only on its values and the seed, so it stays the same as data is added, and the shares are met only roughly.",
  params: {
    parts: byPort(z.number().gt(0).max(1e9), "Each port's name and share. Shares need not add up to 1.").default({
      train: 0.9,
      test: 0.1,
    }),
    group_by: fieldList("Rows that are equal in these fields go to the same port.").optional(),
    seed: advanced(z.int32().default(0).describe("Another seed deals another way.")),
  },
  outputs: ({ parts = {} }) => Object.keys(parts),
  schema({ parts }, shaping) {
    if (Object.keys(parts).length < 2)
      shaping.unfinished("parts", "Give `parts` at least two ports, each with its share.");
    return shaping.input;
  },
  example: {
    params: { parts: { train: 3, test: 1 } },
    input: [{ id: 1 }, { id: 2 }, { id: 3 }, { id: 4 }],
    output: { train: [{ id: 1 }, { id: 2 }, { id: 3 }], test: [{ id: 4 }] },
  },
  logic({ parts, group_by, seed }, { input }) {
    const [ports, weights] = [Object.keys(parts), Object.values(parts)];
    if (group_by) {
      const read = valuesAt(group_by, input);
      return {
        kind: "rule",
        row: (row) => toPort(ports[landing(weights, hashText(seed + keyOf(read(row))) / 2 ** 53)] ?? "", row),
      };
    }
    return {
      kind: "pick",
      picker(rows) {
        const wanted = apportion(weights, rows);
        let left = rows;
        return () => {
          const at = landing(wanted, roll(~seed, left--));
          wanted[at] = (wanted[at] ?? 0) - 1;
          return { port: ports[at] ?? "" };
        };
      },
    };
  },
});
