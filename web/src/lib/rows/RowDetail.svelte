<!-- @component Every field of one row in full, with why it left and what changed. -->
<script lang="ts">
  import { getField } from "#worker/fields/values.ts";
  import { Badge, Notice, Prose } from "../ui/index.ts";
  import { changeIn } from "./cells.ts";
  import type { Entry } from "./entries.svelte.ts";
  import TextChange from "./TextChange.svelte";
  import ValueView from "./ValueView.svelte";

  let { entry }: { entry: Entry } = $props();

  const removed = $derived(Object.keys(entry.before ?? {}).filter((name) => !Object.hasOwn(entry.row, name)));
</script>

{#if entry.reason}<Notice tone="warning"><Prose text={entry.reason} /></Notice>{/if}
<dl>
  {#each Object.entries(entry.row) as [name, value] (name)}
    {const change = $derived(changeIn(entry, name))}
    {const before = $derived(getField(entry.before ?? {}, name))}
    <dt class="row small muted">
      <span class="truncate">{name}</span>
      {#if change}<Badge tone="accent">{change}</Badge>{/if}
    </dt>
    <dd>
      {#if change === "changed" && typeof before === "string" && typeof value === "string"}
        <TextChange {before} after={value} />
      {:else}
        {#if change === "changed"}<del class="muted"><ValueView value={before} /></del>{/if}
        <ValueView {value} />
      {/if}
    </dd>
  {/each}
  {#each removed as name (name)}
    <dt class="row small muted"><span class="truncate">{name}</span><Badge>removed</Badge></dt>
    <dd class="muted"><ValueView value={getField(entry.before ?? {}, name)} /></dd>
  {/each}
</dl>

<style>
  dt {
    margin-bottom: 2px;
    font-weight: 500;
  }
  dd:not(:last-child) {
    margin-bottom: 14px;
  }
</style>
