<!-- @component The rows that one node of a run passed on, dropped or failed. It fills a flex parent. -->
<script lang="ts">
  import ChartColumn from "@lucide/svelte/icons/chart-column";
  import Database from "@lucide/svelte/icons/database";
  import type { Snippet } from "svelte";
  import { api, urlOf } from "../api/client.ts";
  import ProfileView from "../charts/ProfileView.svelte";
  import { count } from "../format.ts";
  import DownloadMenu from "../rows/DownloadMenu.svelte";
  import { session } from "../session.ts";
  import { Button, EmptyState, Select, Tabs } from "../ui/index.ts";
  import { Reviews } from "./reviews.svelte.ts";
  import type { RowsAt, Run } from "./run.ts";
  import SaveDialog from "./SaveDialog.svelte";
  import StoredRows from "./StoredRows.svelte";

  /** `controls` end the strip of tabs. */
  let { run, node: given, controls }: { run: Run; node: string; controls?: Snippet } = $props();

  // Through `$derived`, so that news of the run's progress does not load the rows afresh.
  const id = $derived(run.id);
  const node = $derived(given);
  const {
    out = 0,
    dropped = 0,
    failed = 0,
    stored = [],
    ports,
    state: nodeState,
  } = $derived<Partial<Run["nodes"][string]>>(run.nodes[node] ?? {});
  let chosen = $state<{ node: string; rows: RowsAt["rows"]; port?: string }>();
  let charts = $state(false);
  let saving = $state(false);

  const mine = $derived(chosen?.node === node ? chosen : undefined);
  const rows = $derived(
    mine?.rows ?? (run.outputs.includes(node) ? "output" : failed ? "failed" : dropped ? "dropped" : "output"),
  );
  const port = $derived(rows === "output" ? (mine?.port ?? stored[0]) : undefined);
  const kept = $derived(rows !== "output" || stored.length > 0);
  const of = $derived({ workspace: session.workspace.id, run: id, node, rows, port });
  const reviewable = $derived(port !== undefined && port === stored[0]);
  const reviews = $derived(reviewable ? new Reviews(of) : undefined);
  const tally = $derived(
    Object.entries(reviews?.tally ?? {}).flatMap(([verdict, rows]) => (rows ? `${count(rows)} ${verdict}` : [])),
  );
</script>

<Tabs
  end={controls}
  label="Rows of {node}"
  tabs={[
    { value: "output", label: "Passed on", hint: count(out) },
    { value: "dropped", label: "Dropped", hint: count(dropped) },
    { value: "failed", label: "Failed", hint: count(failed) },
  ]}
  bind:value={() => rows, (rows: RowsAt["rows"]) => (chosen = { node, rows })}
>
  {#snippet aside()}
    {#if port && stored.length > 1}
      <div style:width="160px">
        <Select
          label="Port"
          options={stored.map((value) => ({ value, label: `${value} · ${count(ports?.[value] ?? 0)}` }))}
          value={port}
          onchange={(port) => (chosen = { node, rows, port })}
        />
      </div>
    {/if}
    {#if kept && { output: out, dropped, failed }[rows] > 0}
      <div class="row">
        <Button icon={ChartColumn} aria-pressed={charts} onclick={() => (charts = !charts)}>Histograms</Button>
        {#if session.canEdit}<Button icon={Database} onclick={() => (saving = true)}>Save as dataset</Button>{/if}
        <DownloadMenu
          variant={run.outputs.includes(node) ? "primary" : "secondary"}
          url={(options) => urlOf("GET W/runs/:run/nodes/:node/download", { ...of, ...options })}
        />
      </div>
    {/if}
  {/snippet}
  {#snippet children()}
    {#if !kept}
      <EmptyState
        title="These rows went straight on"
        message="A run stores what reaches an output, and all that is dropped or fails. To keep these rows too, connect an output to this node."
      />
    {:else if charts && { output: out, dropped, failed }[rows] > 0}
      <ProfileView load={(signal) => api("GET W/runs/:run/nodes/:node/profile", of, signal)} />
    {:else}
      {#key of}<StoredRows {of} {reviews} status={run.status} />{/key}
      {#if tally.length > 0}<p class="small muted" role="status">
          {tally.join(" · ")}. Reviews apply to a dataset saved from here, not to downloads.
        </p>{/if}
    {/if}
  {/snippet}
</Tabs>

{#if saving}<SaveDialog
    {of}
    complete={nodeState === "done"}
    reviewed={tally.length > 0}
    onclose={() => (saving = false)}
  />{/if}

<style>
  p {
    padding: 6px 12px;
    border-top: 1px solid var(--border);
  }
</style>
