<!-- @component A pipeline's published version, and all that starts it or hears of its runs. It scrolls in a flex parent. -->
<script lang="ts">
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { session } from "../session.ts";
  import { Loaded } from "../ui/index.ts";
  import Deliveries from "./Deliveries.svelte";
  import Notices from "./Notices.svelte";
  import Publishing from "./Publishing.svelte";
  import Schedules from "./Schedules.svelte";
  import Webhooks from "./Webhooks.svelte";

  /** `version` is the draft's, so that an edit shows here at once. */
  let { pipeline, version }: { pipeline: string; version?: number } = $props();

  const at = $derived({ workspace: session.workspace.id, pipeline });
  const query = new Query((signal) => api("GET W/pipelines/:pipeline/triggers", at, signal), { poll: () => 5000 });
  const draft = $derived(query.data?.draft);

  $effect(() => {
    if (draft && version && draft < version) void query.reload();
  });
</script>

<Loaded {query}>
  {#snippet children(triggers)}
    {const part = $derived({ at, triggers, reload: query.reload })}
    <div class="stack">
      <Publishing {...part} />
      <Webhooks {...part} />
      <Schedules {...part} />
      <Notices {...part} />
      {#if triggers.notices.length > 0}<Deliveries {...part} />{/if}
    </div>
  {/snippet}
</Loaded>

<style>
  div {
    position: relative;
    gap: 24px;
    padding: var(--inset, 14px);
    overflow-y: auto;
  }
</style>
