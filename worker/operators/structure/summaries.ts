import { resetBudget } from "../../fields/budget.ts";
import { calculate } from "../../fields/expression/arithmetic.ts";
import { compareValues, keyOf, type Numeric } from "../../fields/order.ts";
import { listOf, nullable, NUMBER, type FieldType, type Kind } from "../../fields/types.ts";
import type { Value } from "../../fields/values.ts";

export const MAX_GATHERED = 4_000_000;

/** One summary of one group, under way. It is never given a null. */
export interface Tally {
  add(value: Value): void;
  result(): Value;
}

interface Summary {
  /** What its field may hold. By default, anything. */
  kinds?: Kind[];
  type(of: FieldType): FieldType;
  /** What it needs of a value. By default, all of it. */
  part?(value: Value): Value;
  start(): Tally;
}

const totalling = (result: (sum: Numeric, count: number) => Value) => (): Tally => {
  let sum: Numeric = 0;
  let count = 0;
  return {
    add(value) {
      resetBudget();
      sum = calculate("+", sum, value as Numeric);
      count++;
    },
    result: () => result(sum, count),
  };
};

const keeping = (replaces: (value: Value, kept: Value) => boolean) => (): Tally => {
  let kept: Value = null;
  return { add: (value) => void (kept = kept === null || replaces(value, kept) ? value : kept), result: () => kept };
};

const gathering = (once: boolean) => (): Tally => {
  const values: Value[] = [];
  const seen = new Set<string>();
  let size = 0;
  return {
    add(value) {
      const key = keyOf(value);
      if (once && seen.size === seen.add(key).size) return;
      if ((size += key.length + 1) > MAX_GATHERED)
        throw new Error(
          `This group's list would have over ${MAX_GATHERED / 1e6} million characters: group by more fields.`,
        );
      values.push(value);
    },
    result: () => values,
  };
};

const asNumber = (value: Value): Value => (typeof value === "boolean" ? Number(value) : value);
const NUMERIC: Kind[] = ["number", "boolean"];
const ORDERED: Kind[] = ["number", "text", "boolean"];
const same = (type: FieldType): FieldType => type;
const gathered = ({ nullable: _, ...type }: FieldType): FieldType => listOf(type);

const summaries = {
  count: { type: () => NUMBER, part: () => 1, start: totalling((_, count) => count) },
  sum: { kinds: NUMERIC, type: () => NUMBER, part: asNumber, start: totalling((sum) => sum) },
  mean: {
    kinds: NUMERIC,
    type: (of) => (of.nullable ? nullable(NUMBER) : NUMBER),
    part: asNumber,
    start: totalling((sum, count) => (count ? calculate("/", sum, count) : null)),
  },
  min: { kinds: ORDERED, type: same, start: keeping((value, kept) => compareValues(value, kept) < 0) },
  max: { kinds: ORDERED, type: same, start: keeping((value, kept) => compareValues(value, kept) > 0) },
  first: { type: same, start: keeping(() => false) },
  last: { type: same, start: keeping(() => true) },
  list: { type: gathered, start: gathering(false) },
  distinct: { type: gathered, start: gathering(true) },
} satisfies Record<string, Summary>;

export const SUMMARIES: Record<keyof typeof summaries, Summary> = summaries;
