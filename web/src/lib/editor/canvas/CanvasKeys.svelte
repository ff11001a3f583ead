<!-- @component The canvas's keyboard and clipboard. -->
<script lang="ts">
  import { attempt } from "#lib/ui/toast.ts";
  import type { Position } from "#worker/pipeline/document.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import { copy, insert, readFragment, remove } from "./commands.ts";
  import { move } from "./edits.ts";
  import { ARROWS, dispatch, isTyping, neighbour, type Shortcut } from "./shortcuts.ts";

  interface Props {
    commands: Partial<Record<Shortcut, () => unknown>>;
    /** Where the pointer is, if it is over the canvas. */
    pointer: () => Position | undefined;
  }

  let { commands, pointer }: Props = $props();

  const editor = useEditor();
  const NUDGE = 16;

  /** Keys that a focused button or table would use are the canvas's only while it has the focus. */
  const onCanvas = ({ target }: Event) =>
    target instanceof Element &&
    (target.matches("body, main") || (!!target.closest(".canvas") && !target.closest("button, a")));

  function onkeydown(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    const { graph, selected } = editor;
    if (!onCanvas(event)) {
      const inPanel = (event.target as Element).closest("aside, section:not(.canvas)");
      const taken = inPanel ? ["Enter", "Delete", "Backspace"] : ["Enter"];
      if (!arrow && !taken.includes(event.key)) void attempt(() => dispatch(event, commands));
    } else if (arrow && event.shiftKey) {
      event.preventDefault();
      const boxes = graph.boxes.filter(({ id }) => selected.includes(id));
      const moves = boxes.map(({ id, x, y }) => move(id, { x: x + arrow.x * NUDGE, y: y + arrow.y * NUDGE }));
      void editor.reshape(moves, "nudge");
    } else if (arrow && !event.altKey && !event.metaKey) {
      event.preventDefault();
      const next = selected[0] === undefined ? graph.boxes[0]?.id : neighbour(graph, selected[0], arrow);
      if (next !== undefined) editor.select([next]);
    } else void attempt(() => dispatch(event, commands));
  }

  function oncopy(event: ClipboardEvent) {
    if (isTyping(event) || editor.selected.length === 0 || getSelection()?.toString()) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", JSON.stringify(copy(editor), null, 2));
    if (event.type === "cut") void remove(editor, editor.selected);
  }

  function onpaste(event: ClipboardEvent) {
    const fragment = !isTyping(event) && editor.canEdit && readFragment(event.clipboardData?.getData("text") ?? "");
    if (fragment) insert(editor, fragment, pointer());
  }
</script>

<svelte:window {onkeydown} />
<svelte:document {oncopy} oncut={oncopy} {onpaste} />
