<script lang="ts">
  import Upload from "@lucide/svelte/icons/upload";
  import { pickFiles } from "../files.ts";
  import { Button, Input } from "../ui/index.ts";
  import { inFolderOrder, takeDrops } from "./drop.ts";
  import { Source } from "./upload.svelte.ts";

  let { onadd }: { onadd: (sources: Source[]) => void } = $props();
  let url = $state("");

  async function pick(webkitdirectory: boolean) {
    const files = await pickFiles({ multiple: true, webkitdirectory });
    onadd(inFolderOrder(files.map((file) => new Source(file, file.webkitRelativePath || file.name))));
  }

  function addUrl() {
    if (url.trim()) onadd([new Source(url.trim())]);
    url = "";
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addUrl();
  }
</script>

<div class="zone" {@attach takeDrops(onadd)}>
  <Upload size={18} class="muted" />
  <p>
    Drop files here, or <button type="button" class="link" onclick={() => pick(false)}>choose files</button>
    or <button type="button" class="link" onclick={() => pick(true)}>a folder</button>
  </p>
  <p class="small muted">JSONL, JSON, CSV, TSV, Parquet, Excel, PDF, Word, HTML, text, images, gzip or zip</p>
</div>
<div class="row">
  <Input aria-label="URL" inputmode="url" placeholder="Or paste a file's URL" bind:value={url} {onkeydown} />
  <Button disabled={!url.trim()} onclick={addUrl}>Add URL</Button>
</div>

<style>
  .zone {
    display: grid;
    justify-items: center;
    gap: 3px;
    padding: 18px;
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-lg);
    background: var(--sunken);
    text-align: center;
  }
  .zone:global([data-over]) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
