<!-- @component One list of a run's rows, each with its trace and, given `reviews`, its review. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Pencil from "@lucide/svelte/icons/pencil";
  import X from "@lucide/svelte/icons/x";
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import type { Entry, LoadRows } from "../rows/entries.svelte.ts";
  import RowDetail from "../rows/RowDetail.svelte";
  import RowTable from "../rows/RowTable.svelte";
  import { session } from "../session.ts";
  import { Loaded, Tabs } from "../ui/index.ts";
  import ReviewButtons from "./ReviewButtons.svelte";
  import type { Reviews } from "./reviews.svelte.ts";
  import type { RowsAt, Run } from "./run.ts";
  import TraceView from "./TraceView.svelte";

  let { of, status, reviews }: { of: RowsAt; status: Run["status"]; reviews?: Reviews } = $props();

  const MARKS = { accepted: ["success", Check], corrected: ["accent", Pencil], rejected: ["danger", X] } as const;
  const NONE = { output: "No rows came through", dropped: "No rows were dropped here", failed: "No rows failed here" };

  const stage = $derived(status);
  const page = (offset: number, limit: number, signal: AbortSignal) =>
    api("GET W/runs/:run/nodes/:node/rows", { ...of, offset, limit }, signal);
  const head = new Query(
    (signal) => {
      // Loads again when the run stops or goes on.
      void stage;
      return page(0, 1, signal);
    },
    { keep: true, poll: ({ complete }) => !complete && stage === "running" && 1500 },
  );
  let view = $state<"row" | "trace">("row");

  const rows: LoadRows = async (...range) => {
    const [{ items }] = await Promise.all([page(...range), reviews?.load(...range)]);
    return items.map((item) => reviews?.corrected(item) ?? item);
  };
</script>

{#snippet mark(entry: Entry)}
  {const verdict = $derived(reviews?.verdictOn(entry))}
  {#if verdict}
    {const [tone, Glyph] = $derived(MARKS[verdict])}
    <span class="row" role="img" aria-label={verdict} data-tone={tone} style:color="var(--tone)">
      <Glyph size={13} />
    </span>
  {/if}
{/snippet}

<Loaded query={head}>
  {#snippet children({ fields, total, complete })}
    <RowTable
      label="Rows of {of.node}"
      {fields}
      {rows}
      {total}
      mark={reviews && mark}
      empty={complete
        ? NONE[of.rows]
        : status === "failed" || status === "cancelled"
          ? "The run stopped before any rows got here"
          : "No rows so far"}
    >
      {#snippet detail(entry, offset)}
        <div class="sheet">
          <Tabs
            label="Views of the row"
            tabs={[
              { value: "row", label: "Fields" },
              { value: "trace", label: "Trace" },
            ]}
            bind:value={view}
          >
            {#snippet children(shown)}
              <div class="stack">
                {#if shown === "row"}<RowDetail {entry} />{:else}<TraceView of={{ ...of, offset }} />{/if}
              </div>
            {/snippet}
          </Tabs>
        </div>
      {/snippet}
      {#snippet actions(entry, next)}
        {#if reviews && session.canEdit}<ReviewButtons {entry} {reviews} {next} />{/if}
      {/snippet}
    </RowTable>
  {/snippet}
</Loaded>

<style>
  .sheet {
    --tabs-inset: 10px;
    display: flex;
    flex: 1;
    min-height: 0;
    margin: -6px -20px -20px;
  }
  .stack {
    padding: 16px 20px;
  }
</style>
