<script lang="ts">
  import Workflow from "@lucide/svelte/icons/workflow";
  import { goto } from "$app/navigation";
  import { page } from "$app/state";
  import { api } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import { hasEnded, isGoing, type Run } from "#lib/runs/run.ts";
  import RunControls from "#lib/runs/RunControls.svelte";
  import RunStatus from "#lib/runs/RunStatus.svelte";
  import RunView from "#lib/runs/RunView.svelte";
  import { pathTo, session } from "#lib/session.ts";
  import Page from "#lib/shell/Page.svelte";
  import { Button, Loaded } from "#lib/ui/index.ts";

  const id = $derived(page.params.run ?? "");
  const query = new Query((signal) => api("GET W/runs/:run", { workspace: session.workspace.id, run: id }, signal), {
    poll: (run) => !hasEnded(run) && (isGoing(run) ? 700 : 3000),
  });

  const onchange = (run: Run) => (run.id === id ? query.reload() : goto(pathTo("runs", run.id)));
</script>

<Page title={query.data?.pipelineName ?? "Run"} parent={{ label: "Runs", href: pathTo("runs") }}>
  {#snippet status()}{#if query.data}<RunStatus status={query.data.status} />{/if}{/snippet}
  {#snippet actions()}
    {#if query.data}
      <Button icon={Workflow} href={pathTo("pipelines", query.data.pipeline)}>Open pipeline</Button>
      <RunControls run={query.data} {onchange} ondelete={() => goto(pathTo("runs"), { replace: true })} />
    {/if}
  {/snippet}
  <Loaded {query}>{#snippet children(run)}<RunView {run} />{/snippet}</Loaded>
</Page>
