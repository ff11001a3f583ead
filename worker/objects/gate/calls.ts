import type { Answer, Call, Paid } from "../../models/calls.ts";
import { Halt } from "../../models/contract.ts";
import { noTally } from "../../models/cost.ts";
import { Dispatcher } from "../../models/gate/dispatcher.ts";
import { slotOf, type Ask, type Asker, type Need, type Served } from "../../models/gate/protocol.ts";
import { stopped } from "../../models/gate/purse.ts";
import type { GateHost } from "../gate.ts";
import { Lanes } from "./lanes.ts";

const changed = (name: string) => new Halt("waiting", `The model endpoint \`${name}\` has just been changed.`);

/** Meets each need from its earlier claim, from the cache, from a call that is under way, or with a new call. */
export class Calls {
  readonly #host: GateHost;
  readonly #lanes: Lanes;
  /** By endpoint name: two endpoints may share a model and differ in key and limit. */
  readonly #dispatchers = new Map<string, Dispatcher>();
  readonly #underWay = new Map<string, Promise<Served>>();
  /** By endpoint name, the `updatedAt` of the last settings that have been replaced. */
  readonly #outdated = new Map<string, number>();
  #purged = false;

  constructor(host: GateHost) {
    this.#host = host;
    this.#lanes = new Lanes(host);
  }

  serve(asker: Asker, asks: Ask[]): Promise<Served[]>[] {
    const hits = new Map<string, number>();
    const results = asks.map(async (ask) => this.#serveOne(asker, ask, hits));
    for (const [node, cachedCalls] of hits) this.#host.parts.charges.add(asker, node, { ...noTally(), cachedCalls });
    return results;
  }

  /** Stores what a call gave for each need, and charges for it. Each need bears an equal share of the cost. */
  keep(asker: Asker, needs: Need[], { answers, tally, milliseconds }: Paid): (Served | undefined)[] {
    const { replies, charges } = this.#host.parts;
    const facts = {
      cached: false,
      inputTokens: Math.round(tally.inputTokens / needs.length),
      outputTokens: tally.outputTokens,
      cost: asker.endpoint.price && tally.cost / needs.length,
      milliseconds,
    };
    const served = answers.map((answer) => (answer ? { answer, ...facts } : undefined));
    if (this.#purged) return served;
    if (tally.calls > 0) charges.add(asker, needs[0]!.node, tally);
    for (const [index, one] of served.entries()) if (one) replies.store(asker.account, needs[index]!, one);
    return served;
  }

  /** Stores a row's failure, so that a step that is run again ends the same way. */
  fail(asker: Asker, need: Need, error: string): Served {
    const answers: Answer[] = [{ error }];
    return this.keep(asker, [need], { answers, tally: noTally(), milliseconds: 0 })[0]!;
  }

  advance(): void {
    for (const { queue } of this.#dispatchers.values()) queue.advance();
  }

  busy(): boolean {
    return this.#underWay.size > 0;
  }

  /** Ends the account's waiting calls, and resolves once the workspace knows all that it has spent. */
  async stop(account: string, forGood: boolean): Promise<void> {
    const { charges, batches, replies } = this.#host.parts;
    for (const dispatcher of this.#dispatchers.values()) dispatcher.halt(account, stopped());
    if (forGood) {
      batches.cancel(account);
      replies.release(account);
    }
    charges.purse.forget(account);
    await charges.purse.sync();
  }

  /** No further call is made with these settings. A run that is told to wait looks the endpoint up again. */
  retire(name: string, updatedAt: number): void {
    this.#outdated.set(name, updatedAt);
    this.#dispatchers.get(name)?.haltAll(changed(name));
  }

  purge(): void {
    this.#purged = true;
    for (const dispatcher of this.#dispatchers.values()) dispatcher.haltAll(stopped());
  }

  #serveOne(asker: Asker, ask: Ask, hits: Map<string, number>): Promise<Served[]> | [] {
    const { replies, batches } = this.#host.parts;
    const { account, cache, endpoint } = asker;
    if (ask.type === "reject") {
      replies.reject(account, ask.need);
      return [];
    }
    const needs = ask.type === "reply" ? [ask.need] : ask.needs;
    const batched = batches.takes(asker, ask);
    const nameOf = (need: Need) => `${account} ${slotOf(need)}`;
    const known = needs.map((need) => {
      const earlier = this.#underWay.get(nameOf(need)) ?? replies.claimed(account, need);
      if (earlier || cache === "bypass" || need.attempt > 0 || (batched && batches.holds(asker, need))) return earlier;
      const cached = replies.take(account, need);
      if (cached) hits.set(need.node, (hits.get(need.node) ?? 0) + 1);
      return cached;
    });
    const missing = needs.filter((_need, index) => !known[index]);
    if (missing.length > 0) {
      if (cache === "only") throw new Halt("call_limit", "This needs a model call, and calls are turned off.");
      if (endpoint.updatedAt <= (this.#outdated.get(endpoint.name) ?? 0)) throw changed(endpoint.name);
      const call = ask.type === "reply" ? ask : { texts: ask.texts.filter((_text, index) => !known[index]) };
      if ("request" in call && batched) return batches.enqueue(asker, call.need, call.request);
      const made = this.#call(asker, missing, "request" in call ? { request: call.request } : call);
      for (const [index, need] of missing.entries()) {
        const one = made.then((served) => served[index]!).finally(() => this.#underWay.delete(nameOf(need)));
        this.#underWay.set(nameOf(need), one);
      }
    }
    return Promise.all(needs.map((need, index) => known[index] ?? this.#underWay.get(nameOf(need))!));
  }

  /** Texts that get no vector are sent again in halves, until the one at fault is alone (M5, M11). */
  async #call(asker: Asker, needs: Need[], call: Call): Promise<Served[]> {
    let served: (Served | undefined)[] = [];
    const fault = await this.#dispatcherOf(asker).dispatch({
      asker,
      call,
      keep: (paid) => (served = this.keep(asker, needs, paid)),
      charge: (tally) => this.keep(asker, needs, { answers: [], tally, milliseconds: 0 }),
    });
    if (needs.length === 1 || "request" in call) {
      return [served[0] ?? this.fail(asker, needs[0]!, fault?.message ?? "The endpoint gave no vector for this text.")];
    }
    const left = [...needs.keys()].filter((index) => !served[index]);
    const middle = Math.ceil(left.length / 2);
    const again = async (half: number[]) => {
      if (half.length === 0) return;
      const texts = half.map((index) => call.texts[index]!);
      const got = await this.#call(
        asker,
        half.map((index) => needs[index]!),
        { texts },
      );
      for (const [place, index] of half.entries()) served[index] = got[place];
    };
    await Promise.all([again(left.slice(0, middle)), again(left.slice(middle))]);
    return served as Served[];
  }

  #dispatcherOf({ endpoint: { name } }: Asker): Dispatcher {
    const { purse } = this.#host.parts.charges;
    const dispatcher = this.#dispatchers.get(name) ?? new Dispatcher(purse, (...call) => this.#lanes.send(...call));
    this.#dispatchers.set(name, dispatcher);
    return dispatcher;
  }
}
