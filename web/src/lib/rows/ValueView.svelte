<!-- @component A whole value: text as written, lists and objects nested, images shown. Long ones unfold on request. -->
<script lang="ts">
  import Paperclip from "@lucide/svelte/icons/paperclip";
  import { isFile, isImage, isObject, type Value } from "#worker/fields/values.ts";
  import { bytes, count } from "../format.ts";
  import { fileUrl, glimpse } from "./cells.ts";
  import ValueView from "./ValueView.svelte";

  let { value }: { value: Value } = $props();

  const members = $derived(Array.isArray(value) || isObject(value) ? Object.entries(value) : []);
  let shown = $derived(typeof value === "string" ? 5000 : 20);
</script>

{#snippet more(length: number, unit: string)}
  {#if length > shown}
    <button class="link small" onclick={() => (shown *= 10)}>Show more ({count(length - shown)} {unit} left)</button>
  {/if}
{/snippet}

{#if isFile(value)}
  <a class="file" href={fileUrl(value)} target="_blank" rel="noreferrer">
    {#if isImage(value)}<img src={fileUrl(value)} alt="" loading="lazy" />{/if}
    <span class="row small muted"><Paperclip size={12} />{value.name} · {bytes(value.size)}</span>
  </a>
{:else if value === null || value === ""}
  <i class="muted small">{value === null ? "null" : "empty"}</i>
{:else if typeof value === "string"}
  <div class="text" dir="auto">{value.slice(0, shown)}</div>
  {@render more(value.length, "characters")}
{:else if members.length > 0}
  <dl>
    {#each members.slice(0, shown) as [name, member] (name)}
      <dt class="mono muted">{name}</dt>
      <dd><ValueView value={member} /></dd>
    {/each}
  </dl>
  {@render more(members.length, "items")}
{:else}
  <span class="mono">{glimpse(value)}</span>
{/if}

<style>
  .text {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(30%) minmax(0, 1fr);
    align-items: baseline;
    gap: 4px 12px;
    padding-left: 10px;
    border-left: 2px solid var(--border);
  }
  dt {
    overflow-wrap: anywhere;
  }
  .file {
    display: inline-grid;
    gap: 4px;
  }
  img {
    max-width: 100%;
    max-height: 420px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
</style>
