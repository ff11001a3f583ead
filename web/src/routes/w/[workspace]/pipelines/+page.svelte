<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import Download from "@lucide/svelte/icons/download";
  import Pencil from "@lucide/svelte/icons/pencil";
  import Plus from "@lucide/svelte/icons/plus";
  import Trash from "@lucide/svelte/icons/trash";
  import Upload from "@lucide/svelte/icons/upload";
  import Workflow from "@lucide/svelte/icons/workflow";
  import { goto } from "$app/navigation";
  import { api, type Item } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import { pickFiles } from "#lib/files.ts";
  import { exportPipeline, importPipeline } from "#lib/pipelines/transfer.ts";
  import FirstSteps from "#lib/pipelines/FirstSteps.svelte";
  import RunStatus from "#lib/runs/RunStatus.svelte";
  import { pathTo, session } from "#lib/session.ts";
  import Page from "#lib/shell/Page.svelte";
  import {
    Button,
    confirm,
    Dialog,
    EmptyState,
    ErrorNotice,
    Loaded,
    matches,
    Menu,
    NameDialog,
    SearchBox,
    Table,
    Time,
  } from "#lib/ui/index.ts";

  type Listing = Item<"GET W/pipelines">;

  const workspace = session.workspace.id;
  const pipelines = new Query((signal) => api("GET W/pipelines", { workspace }, signal), { poll: () => 5000 });
  const runs = new Query((signal) => api("GET W/runs", { workspace, limit: 200 }, signal), { poll: () => 15_000 });
  let search = $state("");
  let creating = $state(false);
  let renaming = $state<Listing>();
  let importFailure = $state.raw<unknown>();

  const open = ({ id }: { id: string }) => goto(pathTo("pipelines", id));

  async function importFile() {
    const [file] = await pickFiles({ accept: ".json" });
    if (file) await importPipeline(file).then(open, (error: unknown) => (importFailure = error));
  }

  const rename = (pipeline: string, name: string) =>
    api("POST W/pipelines/:pipeline/mutations", {
      workspace,
      pipeline,
      mutations: [{ type: "rename_pipeline", name }],
    }).then(pipelines.reload);

  const duplicate = (pipeline: string) =>
    api("POST W/pipelines/:pipeline/duplicate", { workspace, pipeline }).then(pipelines.reload);

  const remove = ({ id: pipeline, name }: Listing) =>
    confirm({
      title: `Delete “${name}”?`,
      message: "Its history, runs, chat and triggers go with it. This cannot be undone.",
      action: "Delete",
      danger: true,
      run: () => api("DELETE W/pipelines/:pipeline", { workspace, pipeline }).then(pipelines.reload),
    });
</script>

<Page title="Pipelines">
  {#snippet actions()}
    <SearchBox label="Search pipelines" bind:value={search} />
    {#if session.canEdit}
      <Button icon={Upload} onclick={importFile}>Import</Button>
      <Button icon={Plus} variant="primary" onclick={() => (creating = true)}>New pipeline</Button>
    {/if}
  {/snippet}
  <Loaded query={pipelines}>
    {#snippet children({ items })}
      {const found = $derived(items.filter(({ name }) => matches(search, name)))}
      {#if items.length === 0}
        <EmptyState
          icon={Workflow}
          title="No pipelines yet"
          message="A pipeline turns a dataset into the rows that you need. Draw one, start from a recipe, or let an agent build it."
        >
          <Button href={pathTo("recipes")}>Browse recipes</Button>
          <Button href={pathTo("settings", "agents")}>Connect an agent</Button>
        </EmptyState>
      {:else if found.length === 0}
        <EmptyState title="No pipeline matches “{search}”" />
      {:else}
        <Table
          label="Pipelines"
          columns={["Name", "Recent run", ">Nodes", "Edited by", "Edited", ""]}
          items={found}
          key={({ id }) => id}
        >
          {#snippet row(pipeline)}
            {const run = $derived(runs.data?.items.find((run) => run.pipeline === pipeline.id))}
            <td class="main">
              <a class="cover row" href={pathTo("pipelines", pipeline.id)}>
                <Workflow class="muted" /><span class="truncate">{pipeline.name}</span>
              </a>
            </td>
            <td class="muted">
              {#if run}<RunStatus status={run.status} />{:else}–{/if}
            </td>
            <td class="end muted">{pipeline.nodes}</td>
            <td class="muted"><div class="short truncate">{pipeline.updatedBy}</div></td>
            <td class="muted"><Time at={pipeline.updatedAt} /></td>
            <td>
              <Menu
                label="Actions for {pipeline.name}"
                items={[
                  session.canEdit && { label: "Rename", icon: Pencil, onselect: () => (renaming = pipeline) },
                  session.canEdit && { label: "Duplicate", icon: Copy, onselect: () => duplicate(pipeline.id) },
                  { label: "Export as JSON", icon: Download, onselect: () => exportPipeline(pipeline.id) },
                  "separator",
                  session.canEdit && { label: "Delete", icon: Trash, danger: true, onselect: () => remove(pipeline) },
                ]}
              />
            </td>
          {/snippet}
        </Table>
        {#if items.length === 1 && session.canEdit}<FirstSteps />{/if}
      {/if}
    {/snippet}
  </Loaded>
</Page>

{#if creating}
  <NameDialog
    title="New pipeline"
    action="Create"
    name="Untitled pipeline"
    onsubmit={(name) => api("POST W/pipelines", { workspace, name }).then(open)}
    onclose={() => (creating = false)}
  />
{/if}
{#if renaming}
  <NameDialog
    title="Rename pipeline"
    action="Rename"
    name={renaming.name}
    onsubmit={rename.bind(null, renaming.id)}
    onclose={() => (renaming = undefined)}
  />
{/if}
{#if importFailure}
  <Dialog title="The pipeline was not imported" onclose={() => (importFailure = undefined)}>
    <ErrorNotice error={importFailure} />
  </Dialog>
{/if}
