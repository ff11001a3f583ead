<!-- @component The runs of the workspace or, more narrowly, of one pipeline. -->
<script lang="ts">
  import CirclePlay from "@lucide/svelte/icons/circle-play";
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { count, duration, percent } from "../format.ts";
  import { pathTo, session } from "../session.ts";
  import Author from "../shell/Author.svelte";
  import { Button, EmptyState, Loaded, Table, Time } from "../ui/index.ts";
  import { elapsed, isGoing, spent, type RunListing } from "./run.ts";
  import RunStatus from "./RunStatus.svelte";

  interface Props {
    pipeline?: string;
    status?: RunListing["status"];
    /** Takes the chosen run, in place of going to its page. */
    onselect?: (run: RunListing) => void;
  }

  let { pipeline, status, onselect }: Props = $props();

  const PAGE = 50;
  /** Where each page that has been turned ended. */
  let turned = $state<number[]>([]);

  const runs = new Query(
    (signal) => {
      const filter = { workspace: session.workspace.id, status, limit: PAGE, before: turned.at(-1) };
      return pipeline
        ? api("GET W/pipelines/:pipeline/runs", { ...filter, pipeline }, signal)
        : api("GET W/runs", filter, signal);
    },
    { poll: ({ items }) => (items.some(isGoing) ? 1500 : 5000) },
  );

  function choose(event: MouseEvent, run: RunListing) {
    if (!onselect || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    onselect(run);
  }
</script>

<Loaded query={runs}>
  {#snippet children({ items })}
    {#if items.length > 0}
      <Table
        label="Runs"
        columns={pipeline
          ? ["Started", "Status", ">Rows out"]
          : ["Pipeline", "Status", ">Rows in", ">Rows out", ">Spend", ">Time", "Started by", "Started"]}
        {items}
        key={({ id }) => id}
      >
        {#snippet row(run)}
          <td class={pipeline ? undefined : "main truncate"}>
            <a class="cover" href={pathTo("runs", run.id)} onclick={(event) => choose(event, run)}>
              {#if pipeline}<Time at={run.createdAt} />{:else}{run.pipelineName}{/if}
            </a>
            <span class="muted small">v{run.version}</span>
          </td>
          <td>
            <RunStatus status={run.status} />{#if run.status === "running"}
              <span class="muted small numeric">{percent(run.progress, 1)}</span>{/if}
          </td>
          {#if !pipeline}<td class="end muted">{count(run.rows.in)}</td>{/if}
          <td class="end">{count(run.rows.out)}</td>
          {#if !pipeline}
            <td class="end muted">{run.usage.calls > 0 ? spent(run.usage) : "–"}</td>
            <td class="end muted">{run.endedAt || run.status === "running" ? duration(elapsed(run) ?? 0) : "–"}</td>
            <td class="muted"><Author author={run.author} /></td>
            <td class="muted"><Time at={run.createdAt} /></td>
          {/if}
        {/snippet}
      </Table>
    {:else if status || turned.length > 0}
      <EmptyState title="No {turned.length > 0 ? 'older' : status} runs" />
    {:else}
      <EmptyState
        icon={CirclePlay}
        title="No runs yet"
        message="A run puts a whole dataset through a pipeline, and accounts for every row."
      >
        {#if !pipeline}<Button href={pathTo("pipelines")}>Open a pipeline</Button>{/if}
      </EmptyState>
    {/if}
    {#if items.length === PAGE || turned.length > 0}
      <div class="pages row">
        <Button disabled={turned.length === 0} onclick={() => (turned = turned.slice(0, -1))}>Newer</Button>
        <Button disabled={items.length < PAGE} onclick={() => (turned = [...turned, items.at(-1)!.createdAt])}>
          Older
        </Button>
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  .pages {
    justify-content: center;
    padding: 14px;
  }
</style>
