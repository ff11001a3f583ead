<!-- @component One row of a table in a sheet, from which its neighbours are a key away. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronUp from "@lucide/svelte/icons/chevron-up";
  import type { Snippet } from "svelte";
  import { count } from "../format.ts";
  import { isPlainKey } from "../keys.ts";
  import { Button, CopyButton, Dialog } from "../ui/index.ts";
  import type { Entry } from "./entries.svelte.ts";
  import RowDetail from "./RowDetail.svelte";

  interface Props {
    entry?: Entry;
    index: number;
    total: number;
    onmove: (index: number) => void;
    onclose: () => void;
    detail?: Snippet<[Entry, index: number]>;
    actions?: Snippet<[Entry, next: () => void]>;
  }

  let { entry, index, total, onmove, onclose, detail, actions }: Props = $props();

  const next = () => onmove(index + 1);

  function onkeydown(event: KeyboardEvent) {
    if (isPlainKey(event, "j")) next();
    if (isPlainKey(event, "k")) onmove(index - 1);
  }
</script>

<svelte:window {onkeydown} />

<Dialog size="side" title="Row {count(index + 1)} of {count(total)}" {onclose}>
  {#if entry}
    {#key index}
      {#if detail}{@render detail(entry, index)}{:else}<RowDetail {entry} />{/if}
    {/key}
  {/if}
  {#snippet footer()}
    <Button icon={ChevronUp} label="Previous row (K)" disabled={index === 0} onclick={() => onmove(index - 1)} />
    <Button icon={ChevronDown} label="Next row (J)" disabled={index === total - 1} onclick={next} />
    {#if entry}<CopyButton text={JSON.stringify(entry.row, null, 2)}>Copy JSON</CopyButton>{/if}
    <span class="grow"></span>
    {#if entry}{@render actions?.(entry, next)}{/if}
  {/snippet}
</Dialog>
