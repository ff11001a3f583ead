import { nodeOf } from "#worker/pipeline/document.ts";
import type { Graph } from "../state/graph.svelte.ts";

const MAC = /Mac|iP/.test(navigator.platform);

/** The keys of each command, as `keysOf` writes them. The first is the one that is shown. */
export const SHORTCUTS = {
  add: { label: "Add a node, after the selected one", keys: ["n"] },
  find: { label: "Add or find a node", keys: ["/"] },
  edit: { label: "Edit the selected node", keys: ["enter"] },
  remove: { label: "Remove", keys: ["delete", "backspace"] },
  duplicate: { label: "Duplicate", keys: ["mod+d"] },
  all: { label: "Select all", keys: ["mod+a"] },
  none: { label: "Deselect", keys: ["escape"] },
  undo: { label: "Undo", keys: ["mod+z"] },
  redo: { label: "Redo", keys: ["mod+shift+z", "mod+y"] },
  tidy: { label: "Tidy the layout", keys: ["l"] },
  fit: { label: "Fit to view", keys: ["f"] },
  zoomIn: { label: "Zoom in", keys: ["+", "="] },
  zoomOut: { label: "Zoom out", keys: ["-"] },
  run: { label: "Run", keys: ["mod+enter"] },
  chat: { label: "Chat", keys: ["c"] },
  history: { label: "History", keys: ["h"] },
  help: { label: "Keyboard shortcuts", keys: ["?"] },
};

export type Shortcut = keyof typeof SHORTCUTS;

export function keysOf({ key, metaKey, ctrlKey, shiftKey, altKey }: KeyboardEvent): string {
  const shifted = shiftKey && /^[a-z]/i.test(key);
  return [(metaKey || ctrlKey) && "mod", altKey && "alt", shifted && "shift", key.toLowerCase()]
    .filter(Boolean)
    .join("+");
}

export const showKeys = (keys: string): string =>
  keys
    .split(/\+(?!$)/)
    .map((key) => (key === "mod" ? (MAC ? "⌘" : "Ctrl") : key.charAt(0).toUpperCase() + key.slice(1)))
    .join(" ");

export const hintOf = (name: Shortcut): string => showKeys(SHORTCUTS[name].keys[0] ?? "");

/** Selects what takes a value in a form. */
export const CONTROL = ":is(input, textarea, [role=combobox], [role=switch], [contenteditable])";

const OWN_KEYS = "input, textarea, [contenteditable], [role=dialog], [role=menu], [role=listbox], [role=combobox]";

/** True where keys and the clipboard belong to a control, not to the canvas. */
export const isTyping = ({ target }: Event): boolean => target instanceof Element && target.closest(OWN_KEYS) !== null;

/** Does what the keys stand for, if it is among `handlers`. */
export function dispatch(event: KeyboardEvent, handlers: Partial<Record<Shortcut, () => unknown>>): unknown {
  const inForm = keysOf(event) === "mod+enter" && (event.target as Element).closest("[data-params]");
  if (event.defaultPrevented || (isTyping(event) && !inForm)) return undefined;
  const found = Object.entries(handlers).find(([name]) => SHORTCUTS[name as Shortcut].keys.includes(keysOf(event)));
  if (found) event.preventDefault();
  return found?.[1]();
}

export const ARROWS: Record<string, { x: number; y: number }> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The nearest node in a direction, along an edge where there is one. */
export function neighbour(graph: Graph, id: string, { x, y }: { x: number; y: number }): string | undefined {
  const at = graph.places.get(id) ?? { x: 0, y: 0 };
  const linked = x > 0 ? graph.outOf(id).map(({ to }) => to) : x < 0 ? graph.into(id).map(({ from }) => from) : [];
  const ahead = graph.boxes.filter((box) =>
    linked.length ? linked.map(nodeOf).includes(box.id) : (box.x - at.x) * x + (box.y - at.y) * y > 0,
  );
  const distance = (box: typeof at) => Math.hypot((box.x - at.x) * (x ? 1 : 3), (box.y - at.y) * (y ? 1 : 3));
  return ahead.sort((a, b) => distance(a) - distance(b))[0]?.id;
}
