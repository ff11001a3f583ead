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

/** Sees together the rows, from all ports, that share a key. Groups come out in the order of their first rows. */
export interface GroupLogic {
  kind: "group";
  key(row: Row, port: string): Value;
  /** Members are in input order. One that no result names is dropped as unused. */
  reduce(members: Member[]): { outcome: Row | Verdict; from: Member[] }[];
}

export type Logic = SourceLogic | RuleLogic | TaskLogic | LookupLogic | SelectLogic | GroupLogic;
