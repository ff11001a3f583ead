<!-- @component Opens one pipeline, and keeps it open for as long as it is mounted. -->
<script lang="ts">
  import SearchX from "@lucide/svelte/icons/search-x";
  import WifiOff from "@lucide/svelte/icons/wifi-off";
  import { onDestroy, untrack } from "svelte";
  import { beforeNavigate } from "$app/navigation";
  import { pathTo, session } from "#lib/session.ts";
  import Button from "#lib/ui/Button.svelte";
  import EmptyState from "#lib/ui/EmptyState.svelte";
  import { Gestures, provideGestures } from "./canvas/gestures.svelte.ts";
  import { Editor, provideEditor } from "./state/editor.svelte.ts";
  import Workbench from "./Workbench.svelte";

  let { pipeline }: { pipeline: string } = $props();

  const editor = provideEditor(
    new Editor(
      session.workspace.id,
      untrack(() => pipeline),
    ),
  );
  provideGestures(new Gestures(editor));
  onDestroy(() => editor.close());

  beforeNavigate(({ willUnload, cancel }) => {
    void editor.drafts.flush();
    const stuck = editor.session.unconfirmed > 0 && (willUnload || editor.session.status === "offline");
    if (!stuck && editor.drafts.refused.length === 0) return;
    if (willUnload || !confirm("Some of your edits are not saved. Leave anyway?")) cancel();
  });
</script>

<svelte:window ononline={() => editor.session.reconnect()} onoffline={() => editor.session.reconnect()} />

{#if editor.session.loaded && editor.operators.size > 0}
  <Workbench />
{:else if editor.session.status === "gone"}
  <EmptyState
    icon={SearchX}
    title="No such pipeline"
    message="It may have been deleted, or belong to another workspace."
  >
    <Button href={pathTo("pipelines")}>All pipelines</Button>
  </EmptyState>
{:else if editor.session.status === "offline"}
  <EmptyState
    icon={WifiOff}
    title="Sluice cannot be reached"
    message="The pipeline will open as soon as the connection returns."
  />
{/if}
