import { z } from "zod";
import { describeType, findField, nullable, type Kind, type Schema } from "../../fields/types.ts";
import { getField, type Row } from "../../fields/values.ts";
import { drop } from "../../pipeline/logic.ts";
import { operator, type Inputs, type ParamsOf } from "../../pipeline/operator.ts";
import { advanced } from "../../pipeline/params.ts";
import { fieldList, valuesAt } from "./keys.ts";

const params = {
  on: fieldList("The fields that must be equal."),
  right_on: fieldList("The same at `right`, where they have other names.", "right").optional(),
  mode: z
    .enum(["inner", "left", "anti"])
    .default("inner")
    .describe("`inner` drops rows with no match, `left` keeps them with nulls, and `anti` keeps only them."),
  prefix: advanced(
    z.string().min(1).max(50).default("right_").describe("Goes before a right field whose name is taken."),
  ),
};

const OPEN: Kind[] = ["mixed", "null", "unknown"];

/** The right rows' fields that are added, each with the name that it gets. */
function addedFields({ on, right_on = on, prefix }: ParamsOf<typeof params>, { input, inputAt }: Inputs) {
  const right = inputAt("right");
  const taken = new Set([...input, ...right].map(({ name }) => name));
  return right
    .filter(({ name }) => !on.some((key, at) => key === name && right_on[at] === name))
    .map(({ name: from, type }) => {
      let name = from;
      if (findField(input, from)) while (taken.has(name)) name = prefix + name;
      taken.add(name);
      return { from, name, type };
    });
}

export const join = operator({
  name: "join",
  family: "structure",
  summary:
    "Adds the fields of each `right` row with equal keys (left: nulls if none); anti keeps, unchanged, rows with none.",
  details:
    "A row comes out once for each match, in the order of `in` and then of `right`. A null key matches nothing. " +
    "Both inputs may be of any size, but the right rows of one key may total 16 MiB.",
  inputs: ["in", "right"],
  params,
  schema(values, shaping): Schema {
    const { on, right_on = on, mode } = values;
    if (right_on.length !== on.length) shaping.wrong("right_on", "List as many fields in `right_on` as in `on`.");
    for (const [at, name] of on.slice(0, right_on.length).entries()) {
      const other = right_on[at] ?? name;
      const [left, right] = [shaping.typeOf(name), shaping.typeOf(other, "right")];
      if (!values.right_on && right.kind === "unknown" && !findField(shaping.inputAt("right"), name)) {
        shaping.unfinished("right_on", `The rows at \`right\` have no \`${name}\`: name their key in \`right_on\`.`);
      } else if (left.kind !== right.kind && !OPEN.includes(left.kind) && !OPEN.includes(right.kind)) {
        const message = `\`${name}\` is ${describeType(left)} and \`${other}\` at \`right\` is ${describeType(right)}, so they never match: convert one with \`derive\`.`;
        shaping.wrong("on", { code: "wrong_type", message, subject: name });
      }
    }
    if (mode === "anti") return shaping.input;
    const added = addedFields(values, shaping);
    return [
      ...shaping.input,
      ...added.map(({ name, type }) => ({ name, type: mode === "left" ? nullable(type) : type })),
    ];
  },
  example: {
    params: { on: ["sku"] },
    input: {
      in: [
        { sku: "a1", stars: 5 },
        { sku: "z9", stars: 1 },
      ],
      right: [{ sku: "a1", product: "Kettle" }],
    },
    output: [{ sku: "a1", stars: 5, product: "Kettle" }],
  },
  logic(values, setup) {
    const { on, right_on = on, mode } = values;
    const [leftKey, rightKey] = [valuesAt(on, setup.input), valuesAt(right_on, setup.inputAt("right"))];
    const added = addedFields(values, setup);
    const joined = (row: Row, match: Row): Row => ({
      ...row,
      ...Object.fromEntries(added.map(({ from, name }) => [name, getField(match, from)])),
    });
    return {
      kind: "join",
      key(row, port) {
        const key = port === "right" ? rightKey(row) : leftKey(row);
        return key.includes(null) ? null : key;
      },
      firstMatchOnly: mode === "anti",
      *combine(row, matches) {
        if (mode === "anti") yield { outcome: matches.length > 0 ? drop("It has a match at `right`.") : row };
        else if (matches.length > 0) for (const match of matches) yield { outcome: joined(row, match.row), match };
        else yield { outcome: mode === "left" ? joined(row, {}) : drop("It has no match at `right`.") };
      },
    };
  },
});
