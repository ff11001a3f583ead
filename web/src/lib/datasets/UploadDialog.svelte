<!-- @component Reads files and URLs into a dataset. Closing it lets them go on. `ondone` is called once the dataset has changed. -->
<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import type { Settings } from "#worker/formats/settings.ts";
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { plural } from "../format.ts";
  import { session } from "../session.ts";
  import { Button, Dialog, Field, Form, Input, Select, toast } from "../ui/index.ts";
  import ReadSettings from "./ReadSettings.svelte";
  import SourceList from "./SourceList.svelte";
  import SourcePicker from "./SourcePicker.svelte";
  import { nameFor, Upload, type Source } from "./upload.svelte.ts";

  interface Props {
    /** The dataset to add to. By default a new one, named after its files. */
    dataset?: string;
    sources?: Source[];
    ondone: (name: string) => unknown;
    onclose: () => void;
  }

  let { dataset, sources = [], ondone, onclose }: Props = $props();

  const MODES = [
    { value: "add", label: "Add to its rows", hint: "A file of the same name is replaced" },
    { value: "replace", label: "Replace all its rows" },
  ] as const;

  const id = $props.id();
  const workspace = session.workspace.id;
  const datasets = new Query((signal) => api("GET W/datasets", { workspace }, signal));
  const upload = new Upload();
  untrack(() => upload.add(sources));

  let typed = $state(untrack(() => dataset));
  let mode = $state<"add" | "replace">("add");
  let settings = $state.raw<Settings>({});
  let used = $state.raw<Settings>();
  let closed = false;
  onDestroy(() => (closed = true));

  const name = $derived(typed ?? nameFor(upload.sources));
  const exists = $derived(datasets.data?.items.some((other) => other.name === name.trim()));
  const failed = $derived(upload.sources.some(({ state }) => state === "failed"));
  const finished = $derived(upload.begun && upload.left.length === 0);

  const noted = $derived(upload.sources.some(({ notes }) => notes.length > 0));
  const again = $derived(finished && noted && settings !== used);

  async function start() {
    if (again) upload.redo();
    if (finished) return onclose();
    used = settings;
    if (upload.left.length === 0) return;
    const target = (typed = name.trim());
    await upload.start({ workspace, name: target, add: mode === "add", settings });
    const { left, begun } = upload;
    if (closed && left.length > 0)
      toast.error(`${plural(left.length, "file")} did not reach ${target}.`, {
        description: left[0]?.notes[0],
        duration: Infinity,
      });
    else if (closed) toast.success(`${target} is ready.`);
    if (closed || !begun) return;
    await ondone(target);
    if (finished && !noted) onclose();
  }
</script>

<Dialog firm size="md" title={dataset ? `Add to ${dataset}` : "Add a dataset"} {onclose}>
  <Form {id} onsubmit={start}>
    {#if !upload.busy && !finished}<SourcePicker onadd={(added) => upload.add(added)} />{/if}
    {#if upload.sources.length > 0}
      <SourceList {upload} />
      {#if !upload.busy && !upload.begun}
        <div class="columns">
          {#if !dataset}
            <Field label="Dataset name"><Input required bind:value={() => name, (text) => (typed = text)} /></Field>
          {/if}
          {#if exists}<Field label={dataset ? "What to do" : "It exists already"}>
              <Select options={MODES} bind:value={mode} />
            </Field>{/if}
        </div>
      {/if}
      <div hidden={upload.busy || (finished && !noted)}>
        <ReadSettings open={upload.sources.some(({ unclear }) => unclear)} bind:value={settings} />
      </div>
    {/if}
  </Form>
  {#snippet footer()}
    {#if upload.busy}<Button onclick={() => upload.stop()}>Stop</Button>{/if}
    {#if !finished}
      <Button onclick={() => onclose()}>
        {upload.busy ? "Go on in the background" : upload.begun ? "Close" : "Cancel"}
      </Button>
    {/if}
    <Button type="submit" form={id} variant="primary" busy={upload.busy} disabled={upload.sources.length === 0}>
      {again ? "Read again" : finished ? "Done" : failed && !upload.busy ? "Try again" : "Upload"}
    </Button>
  {/snippet}
</Dialog>
