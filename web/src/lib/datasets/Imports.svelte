<!-- @component The imports of large files and URLs that are under way, or have just failed. -->
<script lang="ts">
  import { api, type Item } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { capitalise, count } from "../format.ts";
  import { session } from "../session.ts";
  import { Button, Notice, Progress, Prose } from "../ui/index.ts";

  type Import = Item<"GET W/imports">;

  const FAILURE_SHOWN_MS = 3_600_000;
  const workspace = session.workspace.id;
  const going = ({ status }: Import) => status === "uploading" || status === "reading";
  const imports = new Query((signal) => api("GET W/imports", { workspace }, signal), {
    poll: ({ items }) => (items.some(going) ? 1000 : 5000),
  });
  let dismissed = $state<string[]>([]);

  const shown = $derived(
    (imports.data?.items ?? []).filter((job, _, all) => {
      const latest = all.find(({ dataset }) => dataset === job.dataset) === job;
      return (
        going(job) ||
        (latest && job.error && job.createdAt > Date.now() - FAILURE_SHOWN_MS && !dismissed.includes(job.id))
      );
    }),
  );
</script>

{#each shown as job (job.id)}
  <div class="import">
    {#if job.error}
      <Notice tone="warning">
        The import into <strong>{job.dataset}</strong> failed. <Prose text={job.error.message} />
        {#snippet actions()}<Button size="sm" onclick={() => dismissed.push(job.id)}>Dismiss</Button>{/snippet}
      </Notice>
    {:else}
      <div class="row">
        <span class="grow truncate"><strong>{job.dataset}</strong> <span class="muted">{job.filename}</span></span>
        <span class="muted numeric">{capitalise(job.status)}{job.rows ? ` · ${count(job.rows)} rows` : ""}</span>
        {#if session.canEdit}
          <Button
            size="sm"
            onclick={() => api("DELETE W/imports/:import", { workspace, import: job.id }).then(imports.reload)}
          >
            Cancel
          </Button>
        {/if}
      </div>
      <Progress
        label="Import into {job.dataset}"
        value={job.status === "uploading" ? job.received.length / job.parts : job.progress || undefined}
      />
    {/if}
  </div>
{/each}

<style>
  .import {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 12px var(--gutter);
    border-bottom: 1px solid var(--border);
  }
</style>
