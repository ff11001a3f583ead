import { applyAll, isProblem } from "./apply.ts";
import type { Catalog } from "./catalog.ts";
import { findConflicts } from "./conflicts.ts";
import { diff } from "./diff.ts";
import type { Pipeline } from "./document.ts";
import type { Batch, Mutation } from "./mutations.ts";
import type { Problem } from "./problems.ts";
import { propose, type Rules } from "./propose.ts";
import type { Author, Change, Checked } from "./protocol.ts";
import { notFound, Refusal } from "./refusal.ts";
import { validate } from "./validate.ts";

export interface Head {
  version: number;
  pipeline: Pipeline;
}

/** Who makes an edit. Without a `client`, every earlier commit counts as another client's. */
export interface Sender {
  author: Author;
  client?: string | null;
}

export interface Commit extends Sender {
  version: number;
  id?: string | null;
  at: number;
  /** Set for an undo or a restore. */
  note?: string | null;
  mutations: Mutation[];
  inverse: Mutation[];
  /** As first reported, for a resend. */
  problems: Problem[];
}

/** Where a pipeline's history is kept. Every method is synchronous, so nothing comes between read and commit (P1). */
export interface Log {
  head(): Head;
  /** Oldest first. */
  since(version: number): Pick<Commit, "version" | "author" | "client" | "mutations" | "inverse">[];
  find(id: string): Pick<Commit, "version" | "problems"> | undefined;
  append(commit: Commit, pipeline: Pipeline): void;
}

export interface Receipt {
  version: number;
  problems: Problem[];
  /** What to broadcast. A resend or a dry run has none. */
  change?: Change;
}

/** One row of an object's SQLite holds 2 MB. */
const MAX_PIPELINE_BYTES = 900_000;
const MAX_COMMIT_BYTES = 1_900_000;

const bytesOf = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;

/** A pipeline under edit: the one path by which any change is checked and committed. */
export class Draft {
  readonly #log: Log;
  #known?: { version: number; catalog: Catalog; checked: Checked };

  constructor(log: Log) {
    this.#log = log;
  }

  check({ operators, catalog }: Rules): Checked {
    const { version, pipeline } = this.#log.head();
    if (this.#known?.version !== version || this.#known.catalog !== catalog) {
      this.#known = { version, catalog, checked: validate(pipeline, operators, catalog) };
    }
    return this.#known.checked;
  }

  edit(batch: Batch, sender: Sender, rules: Rules, tolerate?: (problem: Problem) => boolean): Receipt {
    const first = batch.id === undefined ? undefined : this.#log.find(batch.id);
    if (first) return { version: first.version, problems: first.problems };
    if (batch.baseVersion !== undefined) {
      const unseen = this.#log.since(batch.baseVersion).filter(({ client }) => !client || client !== sender.client);
      refuseConflicts(findConflicts(batch.mutations, unseen));
    }
    return this.#commit(batch, sender, rules, tolerate);
  }

  /** Takes back commits, newest first, as one new commit (P6). It refuses to wipe out what others did since. */
  undo(versions: number[], sender: Sender, rules: Rules): Receipt {
    const later = this.#log.since(Math.min(...versions) - 1);
    const undone = later.filter(({ version }) => versions.includes(version));
    if (undone.length !== new Set(versions).size) throw notFound("version");
    const mutations = undone.toReversed().flatMap(({ inverse }) => inverse);
    const others = later.filter(({ author }) => !undone.some((commit) => commit.author.id === author.id));
    refuseConflicts(findConflicts(mutations, others, true));
    return this.#commit(
      { mutations, note: `Undid version ${undone.map(({ version }) => version).join(", ")}` },
      sender,
      rules,
      () => true,
    );
  }

  restore(version: number, sender: Sender, rules: Rules): Receipt {
    const mutations = diff(this.#log.head().pipeline, this.at(version));
    return this.#commit({ mutations, note: `Restored version ${version}` }, sender, rules, () => true);
  }

  /** The pipeline as it was at a version. */
  at(version: number): Pipeline {
    const head = this.#log.head();
    if (version < 0 || version > head.version) throw notFound("version");
    const result = applyAll(
      head.pipeline,
      this.#log
        .since(version)
        .toReversed()
        .flatMap(({ inverse }) => inverse),
    );
    if (isProblem(result)) throw new Error(`The history does not lead back to version ${version}.`);
    return result.pipeline;
  }

  #commit(
    batch: Batch & { note?: string },
    sender: Sender,
    rules: Rules,
    tolerate?: (problem: Problem) => boolean,
  ): Receipt {
    const head = this.#log.head();
    const { pipeline, mutations, inverse, schemas, problems } = propose(
      head.pipeline,
      batch.mutations,
      rules,
      tolerate,
    );
    const version = head.version + 1;
    const commit = { ...sender, version, id: batch.id, note: batch.note, at: Date.now(), mutations, inverse, problems };
    if (bytesOf(pipeline) > MAX_PIPELINE_BYTES || bytesOf(commit) > MAX_COMMIT_BYTES) {
      throw new Refusal(
        413,
        "too_large",
        `A pipeline holds at most ${MAX_PIPELINE_BYTES / 1000} KB. Put long lists in a dataset.`,
      );
    }
    if (batch.dryRun) return { version: head.version, problems };
    // What clients hold is known only if it was derived here, for this version.
    const held = new Map(this.#known?.version === head.version ? Object.entries(this.#known.checked.schemas) : []);
    const sameCatalog = this.#known?.catalog === rules.catalog;
    this.#log.append(commit, pipeline);
    this.#known = { version, catalog: rules.catalog, checked: { schemas, problems } };
    const fresh = Object.entries(schemas).filter(
      ([id, ports]) =>
        !sameCatalog || (ports !== held.get(id) && JSON.stringify(ports) !== JSON.stringify(held.get(id))),
    );
    const { author, client } = sender;
    const change: Change = {
      type: "change",
      version,
      id: batch.id,
      client: client ?? undefined,
      author,
      mutations,
      schemas: Object.fromEntries(fresh),
      problems,
    };
    return { version, problems, change };
  }
}

function refuseConflicts(problems: Problem[]): void {
  if (problems[0])
    throw new Refusal(409, "conflict", `Nothing was changed: ${problems[0].message}`, problems.slice(0, 100));
}
