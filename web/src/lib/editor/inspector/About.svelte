<script lang="ts">
  import Prose from "#lib/ui/Prose.svelte";
  import { textOf, titleOf } from "../form/schema.ts";
  import type { Operator } from "../state/graph.svelte.ts";

  let { op }: { op: Operator } = $props();

  const example = $derived(Object.entries(op.example.params));
</script>

<div class="about small">
  <p><Prose text={op.summary} /></p>
  {#if op.details}<p class="muted"><Prose text={op.details} /></p>{/if}
  {#if example.length > 0}
    <strong>Example</strong>
    <dl>
      {#each example as [name, value] (name)}
        <dt class="muted">{titleOf(name)}</dt>
        <dd class="mono">{textOf(value)}</dd>
      {/each}
    </dl>
  {/if}
</div>

<style>
  .about,
  dl {
    display: grid;
    gap: 6px 10px;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  dl {
    grid-template-columns: max-content 1fr;
  }
</style>
