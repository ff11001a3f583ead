<!-- @component A card for each field of some rows. -->
<script lang="ts">
  import type { Reply } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { count } from "../format.ts";
  import { Button, EmptyState, Loaded } from "../ui/index.ts";
  import FieldProfile from "./FieldProfile.svelte";

  let { load }: { load: (signal: AbortSignal) => Promise<Reply<"GET W/datasets/:name/profile">> } = $props();

  const STEP = 24;
  const profile = new Query((signal) => load(signal));
  let shown = $state(STEP);
</script>

<Loaded query={profile}>
  {#snippet children({ rows, rowsSeen, fields })}
    {#if rows === 0}
      <EmptyState title="No rows to profile" />
    {:else}
      <div class="profile stack">
        {#if rowsSeen < rows}<p class="muted">
            From an even sample of {count(rowsSeen)} of the {count(rows)} rows.
          </p>{/if}
        <div class="columns">
          {#each fields.slice(0, shown) as field, index (index)}<FieldProfile {field} rows={rowsSeen} />{/each}
        </div>
        {#if fields.length > shown}<Button onclick={() => (shown += STEP)}>Show more fields</Button>{/if}
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  .profile {
    padding: var(--gutter);
  }
  .columns {
    grid-template-columns: repeat(auto-fit, minmax(min(290px, 100%), 1fr));
  }
</style>
