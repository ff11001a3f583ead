import type { Row } from "../fields/values.ts";
import { Halt, type Exchange, type Models } from "../models/contract.ts";
import { fromEnd } from "../pipeline/document.ts";
import {
  drop,
  Verdict,
  type Logic,
  type LookupLogic,
  type Outcome,
  type RuleLogic,
  type TaskLogic,
} from "../pipeline/logic.ts";
import { countOut } from "./counts.ts";
import { failure, lineOf, type Item } from "./item.ts";
import { segment } from "./lineage.ts";
import { count, sinkOf, type Output } from "./output.ts";
import type { limiter } from "./pace.ts";
import { nodeIn, type Inlet, type RowStage } from "./plan.ts";
import { STOPPED, type StageRun } from "./stage.ts";

/** Writes that wait their turn, so that output order follows input order (R1) whenever the calls end. */
export type Writes = (Writes | (() => void))[];

/** For a row of a stage that waits on calls. `waits` grows until the row is through, and none of them rejects. */
export interface Turn {
  writes: Writes;
  waits: Promise<void>[];
  /** The milliseconds of each call that was made for it. */
  served: number[];
}

type Push = (item: Item, turn?: Turn) => void;

export interface Fused {
  stage: RowStage;
  logics: Map<string, Logic>;
  /** Shared by the stage's steps. */
  limiters: Map<string, ReturnType<typeof limiter>>;
  collector(inlet: Inlet, out: Output, step: number): (item: Item) => void;
}

const NO_ROWS = drop("It gave no rows.");

function toAll(pushes: Push[]): Push {
  if (pushes.length === 1) return pushes[0]!;
  return (item, turn) => {
    for (const push of pushes) push(item, turn);
  };
}

/** A stage's nodes, joined up to write to one step's output. It does the bookkeeping of R2 for every operator. */
export class Flow {
  readonly push: Push;
  /** The writes that one row's many results left over when the output filled up. */
  readonly backlog: Writes = [];
  /** Set once the step has given up on its unfinished rows, which then go no further. */
  abandoned = false;
  readonly #errors: unknown[] = [];
  #wake = (): void => undefined;
  readonly #run: StageRun;
  readonly #fused: Fused;
  readonly #out: Output;
  readonly #step: number;
  #models: Models | undefined;

  constructor(run: StageRun, fused: Fused, out: Output, step: number) {
    [this.#run, this.#fused, this.#out, this.#step] = [run, fused, out, step];
    this.push = toAll(this.#fedBy(this.#feed(fused.stage.reads)));
  }

  abandon(): void {
    this.abandoned = true;
    this.#wake();
  }

  fail(error: unknown): void {
    this.#errors.push(error);
    this.abandon();
  }

  /** Waits for a row, but throws as soon as any row has failed the step. */
  async unlessAbandoned(row: Promise<unknown>): Promise<void> {
    if (!this.abandoned) await new Promise<void>((wake) => void row.then((this.#wake = () => wake())));
    if (this.#errors.length > 0) throw this.#errors[0];
  }

  #inTurn(write: (item: Item) => void): Push {
    return (item, turn) => {
      // A copy takes the line, so that those of the rows still waiting are not all held at once.
      if (turn || this.#out.full) (turn?.writes ?? this.backlog).push(() => write({ ...item }));
      else write(item);
    };
  }

  #feed({ node, port }: Partial<Inlet> & { node: string }): string {
    const { inputs } = nodeIn(this.#run.job, node);
    return (inputs.find((input) => input.port === port) ?? inputs[0])?.from.join() ?? "";
  }

  #fedBy(feed: string): Push[] {
    const { nodes, collects } = this.#fused.stage;
    return [
      ...nodes.filter((node) => this.#feed({ node }) === feed).map((node) => this.#node(node)),
      ...collects
        .filter((inlet) => this.#feed(inlet) === feed)
        .map((inlet) => this.#inTurn(this.#fused.collector(inlet, this.#out, this.#step))),
    ];
  }

  #port(end: string): Push {
    const store = this.#inTurn((item) => this.#out.write(end, item, lineOf(item)));
    return toAll([...this.#fedBy(end), ...(this.#run.job.stored.includes(end) ? [store] : [])]);
  }

  #node(node: string): Push {
    const logic = this.#fused.logics.get(node) as RuleLogic | TaskLogic | LookupLogic;
    const counts = this.#out.counts.of(node);
    const settle = this.#settler(node);
    if (logic.kind !== "rule") {
      return (item, turn) => {
        const own = { ...turn!, writes: [] };
        counts.in++;
        turn!.writes.push(own.writes);
        const settled = this.#ask(node, logic, item, own).then((outcome) => {
          if (outcome && !this.abandoned) settle(outcome, item, own);
        });
        own.waits.push(settled.catch((error: unknown) => this.fail(error)));
      };
    }
    return (item, turn) => {
      let outcome: Outcome;
      counts.in++;
      try {
        outcome = logic.row(item.row, item.id);
      } catch (error) {
        outcome = failure(node, error);
      }
      settle(outcome, item, turn);
    };
  }

  /** Undefined if the row was halted. */
  async #ask(node: string, logic: TaskLogic | LookupLogic, item: Item, turn: Turn): Promise<Outcome | undefined> {
    const out = this.#out;
    const record = (exchange: Exchange) => {
      const tag = { id: item.id, trail: "" };
      if (!exchange.cached) turn.served.push(exchange.milliseconds);
      turn.writes.push(() => out.write(sinkOf(node, "exchanges"), tag, JSON.stringify(exchange)));
    };
    try {
      return await this.#fused.limiters.get(node)!(() => {
        if (this.abandoned) throw new Halt(STOPPED.code, STOPPED.message);
        const models = (this.#models ??= this.#run.runtime.models()).forRow(node, item.id, record);
        return logic.row(item.row, {
          id: item.id,
          ask: (request, read) => models.ask(request, read),
          embed: (model, texts) => models.embed(model, texts),
        });
      });
    } catch (error) {
      if (!(error instanceof Halt)) return failure(node, error);
      out.counts.of(node).pending++;
      if (!out.result.halt || out.result.halt.code === "waiting") {
        out.result.halt = { code: error.code, message: error.message, node };
      }
      return undefined;
    }
  }

  #settler(node: string): (outcome: Outcome, item: Item, turn?: Turn) => void {
    const counts = this.#out.counts.of(node);
    const { ports } = nodeIn(this.#run.job, node);
    const pushes = new Map(ports.map((port) => [port, this.#port(fromEnd(node, port))]));
    const one = (result: Row | Verdict, id: string, from: Item, turn?: Turn): void => {
      const verdict = result instanceof Verdict ? result : undefined;
      const row = verdict ? (verdict.row ?? from.row) : (result as Row);
      const item = row === from.row && id === from.id ? from : { id, trail: from.trail, row, line: undefined };
      if (!verdict || verdict.fate === "route") {
        const port = verdict?.detail ?? ports[0]!;
        countOut(counts, port);
        return pushes.get(port)!(item, turn);
      }
      const sink = count(counts, node, verdict);
      this.#inTurn((late) => this.#out.write(sink, late, lineOf(late), verdict.detail))(item, turn);
    };
    return (outcome, item, turn) => {
      counts.done++;
      if (!Array.isArray(outcome)) one(outcome, item.id, item, turn);
      else if (outcome.length === 0) one(NO_ROWS, item.id, item, turn);
      else for (const [index, result] of outcome.entries()) one(result, item.id + segment(node, index), item, turn);
    };
  }
}
