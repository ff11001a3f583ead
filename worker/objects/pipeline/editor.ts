import { operators } from "../../operators/index.ts";
import type { Catalog } from "../../pipeline/catalog.ts";
import { diff } from "../../pipeline/diff.ts";
import type { Pipeline } from "../../pipeline/document.ts";
import { Draft, type Head, type Receipt, type Sender } from "../../pipeline/draft.ts";
import type { Batch } from "../../pipeline/mutations.ts";
import { dependsOnWorkspace } from "../../pipeline/problems.ts";
import type { Rules } from "../../pipeline/propose.ts";
import type { Author, PipelineState } from "../../pipeline/protocol.ts";
import { logError } from "../../storage/log.ts";
import type { PipelineHost } from "../pipeline.ts";
import { workspaceOf } from "../stubs.ts";
import { CommitLog, type HistoryEntry } from "./commit-log.ts";

export type Edited = Omit<Receipt, "change"> & { committed: boolean };

/** Commits edits to the pipeline and broadcasts them (P1). */
export class Editor {
  readonly #host: PipelineHost;
  readonly #log: CommitLog;
  readonly #draft: Draft;
  #catalog?: { text: string; catalog: Catalog };
  #queue: Promise<unknown> = Promise.resolve();

  constructor(host: PipelineHost) {
    this.#host = host;
    this.#log = new CommitLog(host.db);
    this.#draft = new Draft(this.#log);
  }

  current(): Head {
    return this.#log.head();
  }

  at(version: number): Pipeline {
    return this.#draft.at(version);
  }

  history(limit: number, before?: number): HistoryEntry[] {
    this.#log.head();
    return this.#log.page(limit, before);
  }

  state(): Promise<PipelineState> {
    return this.withState((state) => state);
  }

  /** Calls back with no commit in between, so that a snapshot and the changes after it stay in order. */
  withState<T>(use: (state: PipelineState) => T): Promise<T> {
    return this.#withRules((rules) => {
      const { version, pipeline } = this.#log.head();
      return use({ id: this.#host.pipeline, version, ...pipeline, ...this.#draft.check(rules) });
    });
  }

  /** The first commit. `mutations` follow the document's own, and the rejection of either leaves nothing behind. */
  create(document: Pipeline, author: Author, options: { allowProblems?: boolean } & Partial<Batch>): Promise<Edited> {
    const { allowProblems, mutations = [], dryRun } = options;
    const batch = {
      mutations: [...diff({ name: document.name, nodes: [], edges: [] }, document), ...mutations],
      dryRun,
    };
    const tolerate = allowProblems ? dependsOnWorkspace : undefined;
    return this.#change(author, (rules) =>
      this.#log.begin(document.name, () => this.#draft.edit(batch, { author }, rules, tolerate)),
    );
  }

  edit(batch: Batch, sender: Sender): Promise<Edited> {
    return this.#change(sender.author, (rules) => this.#draft.edit(batch, sender, rules));
  }

  undo(versions: number[], sender: Sender): Promise<Edited> {
    return this.#change(sender.author, (rules) => this.#draft.undo(versions, sender, rules));
  }

  restore(version: number, sender: Sender): Promise<Edited> {
    return this.#change(sender.author, (rules) => this.#draft.restore(version, sender, rules));
  }

  async #change(author: Author, commit: (rules: Rules) => Receipt): Promise<Edited> {
    const { change, ...receipt } = await this.#withRules((rules) => {
      const result = commit(rules);
      if (result.change) this.#host.parts.sockets.broadcast(result.change);
      return result;
    });
    if (change) {
      const listed = this.#list(author);
      // A new name must be in the list by the time of the reply. Counts and times may follow.
      if (change.version === 1 || change.mutations.some(({ type }) => type === "rename_pipeline")) await listed;
      else listed.catch((error: unknown) => logError("listing_failed", error, { pipeline: this.#host.pipeline }));
    }
    return { ...receipt, committed: change !== undefined };
  }

  #list(author: Author): Promise<void> {
    const { env, workspace, pipeline: id } = this.#host;
    const { version, pipeline } = this.#log.head();
    return workspaceOf(env, workspace).pipelines.note({
      id,
      version,
      name: pipeline.name,
      nodes: pipeline.nodes.length,
      updatedBy: author.name,
    });
  }

  /** Fetches the catalogue, then does the work in one synchronous stretch, in the order in which it was asked for. */
  #withRules<T>(work: (rules: Rules) => T): Promise<T> {
    const catalog = workspaceOf(this.#host.env, this.#host.workspace).pipelines.catalog();
    const done = Promise.all([catalog, this.#queue]).then(([fetched]) => work(this.#rules(fetched)));
    this.#queue = Promise.allSettled([this.#queue, done]).then(() => undefined);
    return done;
  }

  /** An unchanged catalogue stays the same object, which lets validation reuse its work. */
  #rules(catalog: Catalog): Rules {
    const text = JSON.stringify(catalog);
    if (this.#catalog?.text !== text) this.#catalog = { text, catalog };
    return { operators, catalog: this.#catalog.catalog };
  }
}
