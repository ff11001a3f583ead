<!-- @component What floats over the canvas: a lost connection, the version on show, or the way to start. -->
<script lang="ts">
  import Database from "@lucide/svelte/icons/database";
  import MessageSquare from "@lucide/svelte/icons/message-square";
  import WifiOff from "@lucide/svelte/icons/wifi-off";
  import Workflow from "@lucide/svelte/icons/workflow";
  import { plural } from "#lib/format.ts";
  import { pathTo } from "#lib/session.ts";
  import Button from "#lib/ui/Button.svelte";
  import EmptyState from "#lib/ui/EmptyState.svelte";
  import { addNode } from "./canvas/commands.ts";
  import VersionBanner from "./history/VersionBanner.svelte";
  import { useEditor } from "./state/editor.svelte.ts";

  let { onchat }: { onchat: () => void } = $props();

  const editor = useEditor();
  const { session } = editor;
  const source = $derived(editor.operators.get("dataset"));
</script>

<div class="banners">
  {#if session.status === "offline"}
    <div class="banner row" data-tone="warning" role="status">
      <WifiOff size={14} />
      <span class="grow">
        Connection lost. {session.unconfirmed > 0
          ? `${plural(session.unconfirmed, "edit")} will be saved`
          : "Your edits will be saved"} when it returns.
      </span>
      <Button size="sm" onclick={() => session.reconnect()}>Try now</Button>
    </div>
  {:else if session.status === "gone"}
    <div class="banner row" data-tone="danger" role="alert">
      <span class="grow">This pipeline was deleted, or your access to it has changed.</span>
      <Button size="sm" onclick={() => location.reload()}>Reload</Button>
    </div>
  {/if}
  {#if editor.comparison}<div class="banner row"><VersionBanner version={editor.comparison.version} /></div>{/if}
</div>

{#if editor.shown.nodes.length === 0}
  <div class="start">
    <EmptyState
      icon={Workflow}
      title="An empty pipeline"
      message="Rows flow from a dataset, through operators, to an output."
    >
      {#if editor.canEdit && source}
        <Button variant="primary" icon={Database} onclick={() => void addNode(editor, source, {})}>
          Start with a dataset
        </Button>
        <Button icon={MessageSquare} onclick={onchat}>Describe it</Button>
        <Button variant="ghost" href={pathTo("recipes")}>Browse recipes</Button>
      {/if}
    </EmptyState>
  </div>
{/if}

<style>
  .banners,
  .start {
    position: absolute;
    z-index: 5;
    display: grid;
    justify-items: center;
    pointer-events: none;
  }
  .banners {
    inset: 12px 12px auto;
    gap: 6px;
  }
  .start {
    inset: 0;
    align-content: center;
  }
  .banner,
  .start :global(.button) {
    pointer-events: auto;
  }
  .banner {
    padding: 5px 5px 5px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--tone-soft, var(--raised));
    box-shadow: var(--shadow);
    color: var(--tone, inherit);
  }
</style>
