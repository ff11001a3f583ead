<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { Handle, Position } from "@xyflow/svelte";
  import { fromEnd } from "#worker/pipeline/document.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import { isNamed, portOffset } from "./geometry.ts";
  import { useGestures } from "./gestures.svelte.ts";

  let { id }: { id: string } = $props();

  const editor = useEditor();
  const gestures = useGestures();

  const ports = $derived(editor.graph.portsOf(id));
  const used = $derived(editor.graph.outOf(id).map(({ from }) => from));
  const sides = $derived([
    { type: "target", position: Position.Left, names: ports.inputs },
    { type: "source", position: Position.Right, names: ports.outputs },
  ] as const);
</script>

{#each sides as { type, position, names } (type)}
  {#each names as port, index (port)}
    {const top = $derived(`${portOffset(names, index)}px`)}
    {const from = $derived(fromEnd(id, port))}
    <!-- The inspector connects nodes from the keyboard, so a handle is for the pointer alone. -->
    <Handle
      id={port}
      {type}
      {position}
      style="top: {top}"
      role={undefined}
      aria-label={undefined}
      tabindex={undefined}
    />
    {#if isNamed(names)}<span class={["name muted truncate", type]} style:top>{port}</span>{/if}
    {#if type === "source" && editor.canEdit && !used.includes(from)}
      <button
        class="nodrag nopan"
        style:top
        aria-label="Add a node after {from}"
        onclick={(event) => {
          event.stopPropagation();
          const { right, y } = event.currentTarget.getBoundingClientRect();
          gestures.palette = { slot: { from }, point: { x: right + 8, y } };
        }}
      >
        <Plus size={12} />
      </button>
    {/if}
  {/each}
{/each}

<style>
  .name,
  button {
    position: absolute;
    translate: 0 -50%;
  }
  .name {
    max-width: 44%;
    font-size: var(--text-xs);
  }
  .target {
    left: 12px;
  }
  .source {
    right: 12px;
  }
  button {
    left: calc(100% + 20px);
    display: grid;
    place-items: center;
    width: 18px;
    height: 18px;
    border: 1px solid var(--border-strong);
    border-radius: 5px;
    background: var(--raised);
    color: var(--text-muted);
  }
  button::before {
    content: "";
    position: absolute;
    right: 100%;
    width: 15px;
    border-top: 1px solid var(--border-strong);
    pointer-events: none;
  }
  button:hover {
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
