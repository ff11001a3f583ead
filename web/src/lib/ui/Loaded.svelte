<!-- @component Shows a query's data, or that it is loading, or why it failed. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import { messageOf } from "../api/client.ts";
  import type { Query } from "../api/query.svelte.ts";
  import ErrorState from "./ErrorState.svelte";
  import Prose from "./Prose.svelte";
  import Spinner from "./Spinner.svelte";

  let { query, children }: { query: Query<T>; children: Snippet<[T]> } = $props();
</script>

{#if query.data !== undefined}
  {#if query.error}<p class="small" role="status">This is out of date. <Prose text={messageOf(query.error)} /></p>{/if}
  {@render children(query.data)}
{:else if query.error}
  <ErrorState error={query.error} retry={query.reload} />
{:else}
  <div class="muted" role="status" aria-label="Loading"><Spinner /></div>
{/if}

<style>
  p {
    padding: 5px var(--gutter);
    background: var(--warning-soft);
    color: var(--warning);
  }
  div {
    display: grid;
    flex: 1;
    place-items: center;
    padding: 32px;
    animation: appear 200ms 250ms backwards;
  }
</style>
