import { COST, spend, spendOn, spendOnSearch } from "../budget.ts";
import { compareValues, keyOf, sameValue } from "../order.ts";
import { BOOLEAN, listOf, mergeTypes, MIXED, nullable, NUMBER, TEXT, type FieldType } from "../types.ts";
import { kindOf, toText, type Value } from "../values.ts";
import { builtin } from "./builtin.ts";
import { anyPart } from "./members.ts";
import { itemOf, required } from "./scope.ts";

type Test = (item: Value, at: number) => boolean;
type Mapper = (item: Value, at: number) => Value;
type Sequence = string | Value[];

const oneItem = (list: FieldType): FieldType => nullable(anyPart(list));
const flattened = (item: FieldType): FieldType =>
  listOf(item.kind === "list" && item.nullable ? nullable(item.item) : itemOf(item));

function needText(value: Value): string {
  if (typeof value !== "string") throw new Error(`Text holds only text, and this is ${kindOf(value)}.`);
  return value;
}

const position =
  (last: boolean) =>
  (within: Sequence, wanted: Value, from?: number): number => {
    spendOnSearch(within, wanted);
    if (typeof within === "string") return within[last ? "lastIndexOf" : "indexOf"](needText(wanted), from);
    const start = from && Math.trunc(from) + (from <= -1 ? within.length : 0);
    const found: Test = (item, at) =>
      (start === undefined || (last ? at <= start : at >= start)) &&
      sameValue(spendOn(item), typeof item === "object" ? spendOn(wanted) : wanted);
    return last ? within.findLastIndex(found) : within.findIndex(found);
  };

function join(list: Value[], separator = ","): string {
  if (list.includes(null)) throw new Error("The list holds a null: leave it out with `.filter(item => item != null)`.");
  spend(list.length * separator.length * COST.makeChar);
  return spendOn(list, COST.makeChar).map(toText).join(separator);
}

const sort = (list: Value[], compare?: (a: Value, b: Value) => number): Value[] =>
  list.toSorted(compare ?? ((a, b) => compareValues(spendOn(a), spendOn(b))));

function reduce(list: Value[], fold: (total: Value, item: Value, at: number) => Value, start?: Value): Value {
  if (start === undefined && list.length === 0)
    throw new Error("The list is empty: give `reduce` a value to start from.");
  return start === undefined ? list.reduce(fold) : list.reduce(fold, start);
}

const unique = (items: Sequence): Value[] =>
  Array.from(
    Map.groupBy<string, Value>(
      items,
      (item) => (spend(COST.makeItem * 4), keyOf(spendOn(item, COST.makeChar))),
    ).values(),
    ([first = null]) => first,
  );

export const LIST_FUNCTIONS = [
  builtin("len(value: text|list)", NUMBER, "The same as `.length`.", (value: Sequence) => value.length),
  builtin(
    "unique(items: list|text)",
    (items) => listOf(anyPart(items)),
    "Each item once, as `new Set(items)` also gives.",
    unique,
  ),
  builtin(
    "Array.from(items: list|text)",
    (items) => listOf(anyPart(items)),
    "The items or characters, as a list.",
    (items: Sequence) => (spend(items.length * COST.makeItem), Array.from(items)),
  ),
  builtin("Array.isArray(value: any)", BOOLEAN, "Whether it is a list.", (value: Value) => Array.isArray(value)),
  builtin(
    "text|list.includes(part: item)",
    BOOLEAN,
    "Whether it holds this.",
    (within: Sequence, part: Value) => position(false)(within, part) >= 0,
  ),
  builtin(
    "text|list.indexOf(part: item, from?: number)",
    NUMBER,
    "The first position of this, or -1.",
    position(false),
  ),
  builtin(
    "text|list.lastIndexOf(part: item, from?: number)",
    NUMBER,
    "The last position of this, or -1.",
    position(true),
  ),
  builtin(
    "text|list.at(position: number)",
    oneItem,
    "One item or character; -1 is the last.",
    (within: Sequence, at: number) => within.at(at) ?? null,
  ),
  builtin(
    "text|list.slice(start?: number, end?: number)",
    required,
    "The part between two positions; negative ones count from the end.",
    (within: Sequence, start?: number, end?: number) => within.slice(start, end),
  ),
  builtin(
    "text|list.concat(...more: any)",
    (first, more) =>
      first.kind === "list" ? listOf(mergeTypes(first.item, itemOf(flattened(more)))) : required(first),
    "With more added at the end.",
    (first: Sequence, more: Value[]) =>
      typeof first === "string" ? first + more.map(needText).join("") : [...first, ...more.flat()],
  ),
  builtin("list.join(separator?: text)", TEXT, "The items as one text.", join),
  builtin(
    "list.map(each: map)",
    (_, result) => listOf(result),
    "The result for each item: `turns.map(t => t.content)`.",
    (list: Value[], each: Mapper) => list.map(each),
  ),
  builtin(
    "list.flatMap(each: map)",
    (_, result) => flattened(result),
    "As `map`, with lists spread out.",
    (list: Value[], each: Mapper) => list.flatMap(each),
  ),
  builtin(
    "list.flat()",
    (list) => flattened(anyPart(list)),
    "With inner lists spread out.",
    (list: Value[]) => spendOn(list).flat(),
  ),
  builtin("list.filter(test: test)", required, "The items that pass.", (list: Value[], test: Test) =>
    list.filter(test),
  ),
  builtin("list.some(test: test)", BOOLEAN, "Whether any item passes.", (list: Value[], test: Test) => list.some(test)),
  builtin("list.every(test: test)", BOOLEAN, "Whether all items pass.", (list: Value[], test: Test) =>
    list.every(test),
  ),
  builtin(
    "list.find(test: test)",
    oneItem,
    "The first item that passes, or null.",
    (list: Value[], test: Test) => list.find(test) ?? null,
  ),
  builtin(
    "list.findLast(test: test)",
    oneItem,
    "The last item that passes, or null.",
    (list: Value[], test: Test) => list.findLast(test) ?? null,
  ),
  builtin(
    "list.findIndex(test: test)",
    NUMBER,
    "The position of the first item that passes, or -1.",
    (list: Value[], test: Test) => list.findIndex(test),
  ),
  builtin(
    "list.reduce(fold: fold, start?: any)",
    (list, result, start) => mergeTypes(start ?? anyPart(list), result ?? MIXED),
    "Folds the items into one value: `xs.reduce((a, b) => a + b, 0)`.",
    reduce,
  ),
  ...["sort", "toSorted"].map((name) =>
    builtin(`list.${name}(compare?: compare)`, required, "A sorted copy. Numbers sort as numbers.", sort),
  ),
  ...["reverse", "toReversed"].map((name) =>
    builtin(`list.${name}()`, required, "A reversed copy.", (list: Value[]) => list.toReversed()),
  ),
  builtin(
    "list.pop()",
    oneItem,
    "The last item, or null. The list is unchanged.",
    (list: Value[]) => list.at(-1) ?? null,
  ),
];
