<!-- @component A value in at most two lines. -->
<script lang="ts">
  import Paperclip from "@lucide/svelte/icons/paperclip";
  import { isFile, isImage, isObject, type Value } from "#worker/fields/values.ts";
  import { fileUrl, glimpse } from "./cells.ts";

  let { value }: { value: Value } = $props();

  const images = $derived((Array.isArray(value) ? value.slice(0, 4) : [value]).filter(isImage));
</script>

{#if images.length > 0}
  {#each images as image, index (index)}<img src={fileUrl(image)} alt={image.name} loading="lazy" />{/each}
{:else if isFile(value)}
  <Paperclip size={13} /><span class="truncate">{value.name}</span>
{:else if value === null || value === ""}
  <i class="muted small">{value === null ? "null" : "empty"}</i>
{:else}
  <span class={["text", (Array.isArray(value) || isObject(value)) && "mono"]} dir="auto">{glimpse(value)}</span>
{/if}

<style>
  .text {
    display: -webkit-box;
    overflow: hidden;
    line-height: 18px;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: var(--lines);
    line-clamp: var(--lines);
  }
  img {
    height: 36px;
    max-width: 72px;
    border: 1px solid var(--border);
    border-radius: var(--radius-sm);
    object-fit: cover;
  }
</style>
