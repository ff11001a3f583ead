import type { Row, Value } from "../fields/values.ts";
import type { RowModels } from "../models/contract.ts";

/** A row, or one part of it, that does not simply go to the first output port. */
export class Verdict {
  readonly fate: "drop" | "fail" | "route";
  /** The reason, or for `route` the port. */
  readonly detail: string;
  /** The row to route, or to record in place of the input. */
  readonly row: Row | undefined;

  constructor(fate: Verdict["fate"], detail: string, row?: Row) {
    this.fate = fate;
    this.detail = detail;
    this.row = row;
  }
}

export const drop = (reason: string, row?: Row): Verdict => new Verdict("drop", reason, row);
export const fail = (reason: string, row?: Row): Verdict => new Verdict("fail", reason, row);
export const toPort = (port: string, row: Row): Verdict => new Verdict("route", port, row);

/** What becomes of one input row. Throwing fails it with the error's message. An empty list is a drop. */
export type Outcome = Row | Verdict | (Row | Verdict)[];

/** Thrown by an operator to fail the whole run or preview: a broken assertion, or more rows than it handles. */
export class Fatal extends Error {}

export interface RowContext extends RowModels {
  /** Stable across runs over the same data. */
  id: string;
}

/** Makes rows from its parameters alone. */
export interface SourceLogic {
  kind: "source";
  rows(): Iterable<Row>;
}

/** A row-wise rule. Returning the same object passes the row on unchanged, at no cost. */
export interface RuleLogic {
  kind: "rule";
  row(row: Row, id: string): Outcome;
}

/** Row-wise work that waits on a model or on files. Many rows are under way at once. */
export interface TaskLogic {
  kind: "task";
  /** For work that holds a whole file in memory and makes many rows of it: the most rows under way at once. */
  atOnce?: number;
  row(row: Row, context: RowContext): Promise<Outcome>;
}

/** Holds a summary of every row at `port` in memory, then treats the rows of the first port one by one. */
export interface LookupLogic {
  kind: "lookup";
  port: string;
  /** The most rows at `port`. A run that is known to exceed it is refused before it spends anything. */
  maxRows: number;
  add(row: Row, id: string): void;
  row(row: Row, context: RowContext): Outcome | Promise<Outcome>;
}

/** Decides on all rows at once from one small key each, held in memory. */
export interface SelectLogic<Key = unknown> {
  kind: "select";
  /** As for `lookup`. */
  maxRows: number;
  key(row: Row): Key;
  /** For each key, in input order: `true` to keep its row, or the reason to drop it. */
  select(keys: Key[]): (true | string)[] | Promise<(true | string)[]>;
}

export interface Member {
  id: string;
  port: string;
  row: Row;
}

/**
 * Sees together the rows, from all ports, that share a key. Groups come out in the order of their first rows.
 * One group is held in memory, so where a group may be most of a dataset, use `fold`.
 */
export interface GroupLogic {
  kind: "group";
  key(row: Row, port: string): Value;
  /** Members are in input order. One that no result names is dropped as unused. */
  reduce(members: Member[]): { outcome: Row | Verdict; from: Member[] }[];
}

/** Boils the rows that share a key down to one, seeing one at a time. Ordered as for `group`. */
export interface FoldLogic<Part extends Value = Value, State = unknown> {
  kind: "fold";
  key(row: Row): Value;
  /** What `add` needs of a row; only this is spilled. Throwing fails the row. */
  part(row: Row): Part;
  start(key: Value): State;
  /** Called in input order. Throwing fails the group. */
  add(state: State, part: Part): void;
  finish(state: State): Row | Verdict;
  /** The row to give when there is no group at all. It has no parents. */
  ofNothing?: Row;
}

/** Reads the workspace's dataset of this name, as the run pinned it. */
export interface DatasetLogic {
  kind: "dataset";
  name: string;
}

/** Passes on the rows of its edges, one edge after another, without copying them. */
export interface PassLogic {
  kind: "pass";
}

/** Keeps the first row of each key. Only a 128-bit hash of the key is kept. Positions count input rows from 1. */
export interface DistinctLogic {
  kind: "distinct";
  /** Null keeps the row whatever the others hold. Throwing fails the whole run. */
  key(row: Row, id: string): string | null;
  /** The reason to drop the row at `position`, whose key was first seen at `first`. */
  repeat(first: number, position: number): string;
  /** Told the number of input rows, except in a preview. */
  total?(rows: number): void;
}

/** Drops a row whose word 5-grams are at least `threshold` alike (Jaccard) to those of a row kept before it. */
export interface SimilarLogic {
  kind: "similar";
  maxRows: number;
  threshold: number;
  /** Null keeps the row. */
  text(row: Row): string | null;
  repeat(first: number, similarity: number): string;
}

/** Decides on rows without reading them. */
export interface PickLogic {
  kind: "pick";
  /** The function is called once for each row, in order: `true` keeps it, a text is the reason to drop it, or it names a port. */
  picker(total: number): () => true | string | { port: string };
}

/** Orders rows by key. Equal keys keep their input order. */
export interface SortLogic {
  kind: "sort";
  key(row: Row): Value[];
  compare(a: Value[], b: Value[]): number;
}

/** Treats each row of the first port, in order, with the rows of the second port that share its key. */
export interface JoinLogic {
  kind: "join";
  /** Null matches nothing. */
  key(row: Row, port: string): Value;
  /** Only whether there is a match counts, so `combine` may be given the first alone. */
  firstMatchOnly?: boolean;
  /** A result that names no `match` comes from the first port's row alone. */
  combine(row: Row, matches: Member[]): Iterable<{ outcome: Row | Verdict; match?: Member }>;
}

export type Logic =
  | SourceLogic
  | DatasetLogic
  | PassLogic
  | RuleLogic
  | TaskLogic
  | LookupLogic
  | SelectLogic
  | PickLogic
  | DistinctLogic
  | SimilarLogic
  | SortLogic
  | GroupLogic
  | FoldLogic
  | JoinLogic;
