import { untrack } from "svelte";
import { api, type Reply } from "#lib/api/client.ts";
import { upstreamOf } from "#worker/pipeline/document.ts";
import type { Editor } from "../state/editor.svelte.ts";

type Preview = Reply<"POST W/pipelines/:pipeline/preview">;
export type PreviewNode = Preview["nodes"][string];

/** One node's preview. It follows every edit at or above the node, and calls a model only when asked to. */
export class NodePreview {
  data = $state.raw<Preview>();
  error = $state.raw<unknown>();
  loading = $state(false);
  /** What the last click for model calls cost. */
  paid = $state.raw<Preview["usage"]>();
  readonly #editor: Editor;
  readonly #id: string;
  readonly #rows: () => number;
  #current?: AbortController;

  /** Create it while a component initialises. */
  constructor(editor: Editor, id: string, rows: () => number) {
    this.#editor = editor;
    this.#id = id;
    this.#rows = rows;
    const recipe = $derived.by(() => {
      const { nodes, edges } = upstreamOf(editor.session.confirmed, [id]);
      const parts = [nodes.map((node) => [node.id, node.op, node.params]), edges, editor.catalog.revision, rows()];
      return nodes.length > 0 && JSON.stringify(parts);
    });
    $effect(() => {
      if (recipe) untrack(() => void this.load("cached"));
      return () => this.#current?.abort();
    });
  }

  async load(models: "cached" | "call"): Promise<void> {
    this.#current?.abort();
    const { signal } = (this.#current = new AbortController());
    const rows = this.#rows();
    const input = { ...this.#editor.at, nodes: [this.#id], rows, show: Math.max(rows, 100), models };
    this.loading = true;
    try {
      this.data = await api("POST W/pipelines/:pipeline/preview", input, signal);
      this.paid = models === "call" ? this.data.usage : undefined;
      if (this.paid?.calls) this.#editor.previewCosts.set(this.#id, this.paid);
      this.error = undefined;
    } catch (error) {
      if (signal.aborted) return;
      this.error = error;
    }
    this.loading = false;
  }
}
