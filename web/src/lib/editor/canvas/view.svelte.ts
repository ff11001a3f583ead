import { useSvelteFlow, type Viewport } from "@xyflow/svelte";
import { untrack } from "svelte";
import { prefersReducedMotion } from "svelte/motion";
import type { Editor } from "../state/editor.svelte.ts";
import { fit, inView, READABLE_ZOOM, reveal, WORKING_ZOOM, type Size } from "./camera.ts";

const glide = () => ({ duration: prefersReducedMotion.current ? 0 : 200, interpolate: "linear" as const });

/**
 * Which part of the canvas is in sight. It keeps the selected node there and, until the person takes over, the whole
 * pipeline. Create it while a component inside the flow's provider initialises.
 */
export class View {
  viewport: Viewport;
  readonly #flow = useSvelteFlow();
  readonly #editor: Editor;
  readonly #size: () => Size;
  #following = true;
  /** Where the view is gliding to. */
  #goal: Viewport | undefined;

  constructor(editor: Editor, size: () => Size) {
    this.#editor = editor;
    this.#size = size;
    this.viewport = $state.raw(fit(editor.graph.boxes, size(), READABLE_ZOOM));
    const extent = $derived([editor.shown.nodes.length, editor.shown.edges.length, size().width, size().height].join());
    let fitted = untrack(() => extent);
    $effect(() => {
      const [id, changed] = [editor.inspected, fitted !== extent];
      fitted = extent;
      untrack(() => this.#follow(id, changed));
    });
  }

  get hidesNodes(): boolean {
    return this.#editor.graph.boxes.some((box) => !inView(box, this.viewport, this.#size()));
  }

  takeOver(): void {
    this.#following = false;
    this.#goal = undefined;
  }

  fitAll(): void {
    const whole = fit(this.#editor.graph.boxes, this.#size());
    this.#following = whole.zoom >= READABLE_ZOOM;
    this.#glideTo(whole);
  }

  zoom(direction: "zoomIn" | "zoomOut"): void {
    this.takeOver();
    void this.#flow[direction](glide());
  }

  #follow(inspected: string | undefined, changed: boolean): void {
    const { boxes } = this.#editor.graph;
    const box = boxes.find(({ id }) => id === inspected);
    const least = box ? Math.min(this.viewport.zoom, WORKING_ZOOM) : READABLE_ZOOM;
    let goal = this.#goal;
    if (this.#following && changed) goal = fit(boxes, this.#size(), least, goal ?? this.viewport);
    if (box) goal = reveal(box, goal ?? this.viewport, this.#size());
    if (goal) this.#glideTo(goal);
  }

  #glideTo(goal: Viewport): void {
    this.#goal = goal;
    void this.#flow.setViewport(goal, glide()).then(() => this.#goal === goal && (this.#goal = undefined));
  }
}
