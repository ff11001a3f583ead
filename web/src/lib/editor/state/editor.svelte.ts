import { createContext } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import { api, ApiError, urlOf } from "#lib/api/client.ts";
import type { Run } from "#lib/runs/run.ts";
import { toast, toastError } from "#lib/ui/toast.ts";
import { nodeOf, type Pipeline } from "#worker/pipeline/document.ts";
import type { Mutation } from "#worker/pipeline/mutations.ts";
import type { Author, Change, Checked } from "#worker/pipeline/protocol.ts";
import type { Settled } from "#worker/pipeline/replica.ts";
import { move } from "../canvas/edits.ts";
import type { Comparison } from "../history/compare.ts";
import { Catalog } from "./catalog.svelte.ts";
import { Drafts, type Draft } from "./drafts.svelte.ts";
import { Graph, type Operator } from "./graph.svelte.ts";
import { Runs } from "./runs.svelte.ts";
import { Session, type News } from "./session.svelte.ts";
import { UndoStack } from "./undo.svelte.ts";

export type Panel = "runs" | "history" | "triggers";

const HIGHLIGHT_MS = 3000;
const UNCHECKED: Checked = { schemas: {}, problems: [] };
const COSMETIC: Mutation["type"][] = ["move_node", "label_node", "rename_pipeline"];

/** One open pipeline: its connection, what is selected, and the one path by which this tab edits it. */
export class Editor {
  readonly at: { workspace: string; pipeline: string };
  readonly session: Session;
  readonly catalog: Catalog;
  readonly runs: Runs;
  readonly graph: Graph = new Graph(this);
  readonly drafts = new Drafts({
    version: () => this.session.confirmed.version,
    send: (mutations, options) => this.#send(mutations, options),
  });
  readonly history = new UndoStack(
    async (versions) =>
      (await api("POST W/pipelines/:pipeline/undo", { ...this.at, versions, client: this.session.client })).version,
    () => this.saved(),
  );
  /** The nodes that others have just changed, and who did. */
  readonly highlights = new SvelteMap<string, { author: Author }>();

  /** What the last preview with model calls cost at each node. */
  readonly previewCosts = new SvelteMap<string, Run["usage"]>();

  /** Set while history shows an earlier version in place of the pipeline. */
  comparison = $state.raw<Comparison>();
  /** What the side panel shows in place of the inspector. */
  panel = $state<Panel>();
  /** The last version known to have changed what a run would do. */
  changedAt = $state(0);
  /** A node that was just added here, whose form takes the focus. */
  fresh: string | undefined;
  #selected = $state.raw<string[]>([]);
  #heardUpTo = 0;

  constructor(workspace: string, pipeline: string) {
    this.at = { workspace, pipeline };
    this.catalog = new Catalog(workspace);
    this.runs = new Runs(this.at);
    this.session = new Session(urlOf("GET W/pipelines/:pipeline", this.at), () =>
      api("GET W/pipelines/:pipeline/history", { ...this.at, limit: 1 }).then(
        () => true,
        (error: unknown) => !(error instanceof ApiError && [401, 404].includes(error.status)),
      ),
    );
    this.session.listen((news) => this.#hear(news));
  }

  get operators(): Map<string, Operator> {
    return this.catalog.operators;
  }

  get shown(): Pipeline {
    return this.comparison?.pipeline ?? this.session.pipeline;
  }

  get checked(): Checked {
    return this.comparison ? UNCHECKED : this.session.confirmed;
  }

  get canEdit(): boolean {
    return this.session.canEdit && !this.comparison && this.session.status !== "gone";
  }

  readonly selected: string[] = $derived(this.#selected.filter((id) => this.graph.nodes.has(id)));

  /** The node whose parameters and rows are on show. */
  readonly inspected: string | undefined = $derived(
    this.selected.length === 1 && !this.comparison ? this.selected[0] : undefined,
  );

  select(ids: string[]): void {
    if (ids.length === this.#selected.length && ids.every((id) => this.#selected.includes(id))) return;
    this.#selected = ids;
    if (ids.length > 0 && !this.comparison) this.panel = undefined;
    this.session.select(ids);
  }

  /** Commits an edit, or says why it was refused. */
  async edit(mutations: Mutation[], topic?: string): Promise<boolean> {
    if (mutations.length === 0 || !this.canEdit) return false;
    const settled = await this.#send(mutations, { topic });
    if ("error" in settled) toastError(settled.error.message);
    return !("error" in settled);
  }

  /** An edit on the canvas. It fixes every node where it is shown, so that nothing else jumps. */
  reshape(mutations: Mutation[], topic?: string): Promise<boolean> {
    const moved = new Set(mutations.flatMap((each) => (each.type === "move_node" ? [each.id] : [])));
    const loose = this.graph.boxes.filter(({ id }) => !moved.has(id) && !this.graph.nodes.get(id)?.position);
    return this.edit(mutations.length ? [...loose.map((box) => move(box.id, box)), ...mutations] : [], topic);
  }

  /** Resolves once all that was typed has been committed or refused. */
  async saved(): Promise<void> {
    await this.drafts.flush();
    await this.session.settled();
  }

  close(): void {
    void this.drafts.flush();
    this.session.close();
  }

  async #send(mutations: Mutation[], { base, topic }: { base?: number; topic?: string }): Promise<Settled> {
    const settled = await this.session.edit(mutations, base);
    if ("version" in settled) this.history.record(settled.version, topic);
    return settled;
  }

  #hear(news: News): void {
    if (news.type === "snapshot") {
      // What was missed while the connection was lost may have been anything.
      if (news.state.version !== this.#heardUpTo) this.changedAt = news.state.version;
      this.session.select(this.#selected);
      this.runs.refresh().catch(() => undefined);
    }
    if (news.type === "snapshot" || news.type === "checked") this.catalog.refresh();
    if (news.type === "change") this.#follow(news);
    if (news.type === "event" && news.topic === "run") this.runs.hear(news.data as Run);
    if (news.type === "stranded") this.#recover(news.settled);
    if (news.type !== "snapshot" && news.type !== "change") return;
    this.#heardUpTo = this.session.confirmed.version;
    this.#rescueDrafts();
  }

  #follow({ version, client, author, mutations }: Change): void {
    if (mutations.some(({ type }) => !COSMETIC.includes(type))) this.changedAt = version;
    const others = client !== this.session.client;
    if (!others && this.changedAt === version) this.runs.browsing = false;
    const onlyMoves = mutations.every(({ type }) => type === "move_node");
    for (const mutation of mutations) {
      if (mutation.type === "rename_node") this.#rename(mutation.id, mutation.to);
      if (!others || mutation.type === "rename_pipeline" || (mutation.type === "move_node" && !onlyMoves)) continue;
      const id = "to" in mutation ? nodeOf(mutation.to) : mutation.id;
      const highlight = { author };
      this.highlights.set(id, highlight);
      setTimeout(() => this.highlights.get(id) === highlight && this.highlights.delete(id), HIGHLIGHT_MS);
    }
  }

  #rename(from: string, to: string): void {
    if (this.#selected.includes(from)) this.select(this.#selected.map((id) => (id === from ? to : id)));
    for (const draft of this.drafts.all.filter(({ node }) => node === from)) {
      this.drafts.discard(draft);
      this.drafts.set(to, draft.param, draft.value);
    }
  }

  /** An edit from before a reload was refused: what it set goes back into the form. */
  #recover(settled: Settled): void {
    if (!("error" in settled)) return;
    toastError(settled.error.message);
    for (const mutation of settled.edit.mutations) {
      if (mutation.type !== "set_params") continue;
      for (const [param, value] of Object.entries(mutation.params)) {
        this.drafts.keep({ node: mutation.id, param, value, base: settled.edit.baseVersion, error: settled.error });
      }
    }
    this.#rescueDrafts();
  }

  #rescueDrafts(): void {
    const present = new Set(this.session.pipeline.nodes.map(({ id }) => id));
    for (const draft of this.drafts.all.filter(({ node }) => !present.has(node))) {
      this.drafts.discard(draft);
      offerCopy(draft);
    }
  }
}

function offerCopy({ node, param, value }: Draft): void {
  const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  toast.warning(`${node} was removed before your change to ${param} was saved.`, {
    description: text.slice(0, 200),
    duration: Infinity,
    closeButton: true,
    action: { label: "Copy it", onClick: () => navigator.clipboard.writeText(text) },
  });
}

export const [useEditor, provideEditor] = createContext<Editor>();
