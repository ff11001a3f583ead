<script lang="ts">
  import { goto } from "$app/navigation";
  import { page } from "$app/state";
  import { api } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import DatasetActions from "#lib/datasets/DatasetActions.svelte";
  import DatasetView from "#lib/datasets/DatasetView.svelte";
  import { pathTo, session } from "#lib/session.ts";
  import Page from "#lib/shell/Page.svelte";
  import { Badge, Loaded } from "#lib/ui/index.ts";

  const name = $derived(page.params.name ?? "");
  const version = $derived(Number(page.url.searchParams.get("version")) || undefined);
  const dataset = new Query(
    (signal) => api("GET W/datasets/:name", { workspace: session.workspace.id, name, version }, signal),
    { poll: () => !version && 5000 },
  );

  const onchange = () => (version ? goto(pathTo("datasets", name)) : dataset.reload());
</script>

<Page title={name} parent={{ label: "Datasets", href: pathTo("datasets") }}>
  {#snippet status()}
    {#if version}<Badge tone="warning">Version {version}</Badge><a class="link small" href={pathTo("datasets", name)}>
        Show current
      </a>{/if}
  {/snippet}
  {#snippet actions()}{#if dataset.data}<DatasetActions dataset={dataset.data} {onchange} />{/if}{/snippet}
  <Loaded query={dataset}>
    {#snippet children(dataset)}<DatasetView {dataset} editable={session.canEdit && !version} {onchange} />{/snippet}
  </Loaded>
</Page>
