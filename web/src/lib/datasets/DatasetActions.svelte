<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { goto } from "$app/navigation";
  import { api, urlOf } from "../api/client.ts";
  import DownloadMenu from "../rows/DownloadMenu.svelte";
  import { pathTo, session } from "../session.ts";
  import { Button, Menu, SecretDialog, toast } from "../ui/index.ts";
  import { deleteDataset, type Dataset } from "./dataset.ts";
  import DropCover from "./DropCover.svelte";
  import PasteDialog from "./PasteDialog.svelte";
  import type { Source } from "./upload.svelte.ts";
  import UploadDialog from "./UploadDialog.svelte";

  let { dataset, onchange }: { dataset: Dataset; onchange: () => unknown } = $props();

  const { name, version } = $derived(dataset);
  const workspace = session.workspace.id;
  let adding = $state.raw<Source[]>();
  let pasting = $state(false);
  let link = $state<string>();

  async function startPipeline() {
    const nodes = [
      { id: "source", op: "dataset", params: { dataset: name } },
      { id: "out", op: "output" },
    ];
    const { id } = await api("POST W/pipelines", { workspace, name, nodes, edges: [{ from: "source", to: "out" }] });
    await goto(pathTo("pipelines", id));
  }

  async function refresh() {
    const notice = toast.loading(`Fetching ${name}…`);
    await api("POST W/datasets/:name/refresh", { workspace, name }).finally(() => toast.dismiss(notice));
    await onchange();
    toast.success(`${name} is up to date.`);
  }

  const makeLink = async () =>
    ({ url: link } = await api("POST W/datasets/:name/upload-link", { workspace, name, add: true }));
</script>

<DownloadMenu url={(options) => urlOf("GET W/datasets/:name/download", { workspace, name, version, ...options })} />
{#if session.canEdit}
  <Button icon={Plus} onclick={() => (adding = [])}>Add files</Button>
  <Button variant="primary" onclick={startPipeline}>New pipeline</Button>
  <Menu
    label="Actions for {name}"
    items={[
      { label: "Paste rows", onselect: () => (pasting = true) },
      dataset.urls > 0 && { label: "Fetch its URLs anew", onselect: refresh },
      { label: "Make an upload link", onselect: makeLink },
      "separator",
      {
        label: "Delete",
        danger: true,
        onselect: () => deleteDataset(name, () => goto(pathTo("datasets"), { replace: true })),
      },
    ]}
  />
  {#if adding}
    <UploadDialog dataset={name} sources={adding} ondone={onchange} onclose={() => (adding = undefined)} />
  {:else}
    <DropCover text="Drop to add to {name}" ondrop={(sources) => (adding = sources)} />
  {/if}
{/if}

{#if pasting}<PasteDialog {dataset} {onchange} onclose={() => (pasting = false)} />{/if}
{#if link}
  <SecretDialog
    title="Upload link"
    description="For an hour, whoever has it can add files to {name} without signing in."
    values={{ Link: link }}
    onclose={() => (link = undefined)}
  />
{/if}
