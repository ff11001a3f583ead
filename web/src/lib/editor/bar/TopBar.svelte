<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import CirclePlay from "@lucide/svelte/icons/circle-play";
  import Copy from "@lucide/svelte/icons/copy";
  import Download from "@lucide/svelte/icons/download";
  import History from "@lucide/svelte/icons/history";
  import Keyboard from "@lucide/svelte/icons/keyboard";
  import MessageSquare from "@lucide/svelte/icons/message-square";
  import Zap from "@lucide/svelte/icons/zap";
  import { goto } from "$app/navigation";
  import { api } from "#lib/api/client.ts";
  import { exportPipeline } from "#lib/pipelines/transfer.ts";
  import { pathTo } from "#lib/session.ts";
  import Button from "#lib/ui/Button.svelte";
  import Menu from "#lib/ui/Menu.svelte";
  import type { Icon } from "#lib/ui/types.ts";
  import { dispatch, hintOf } from "../canvas/shortcuts.ts";
  import InlineName from "../InlineName.svelte";
  import { useEditor, type Panel } from "../state/editor.svelte.ts";
  import Presence from "./Presence.svelte";
  import RunButton from "./RunButton.svelte";
  import ShortcutsDialog from "./ShortcutsDialog.svelte";

  let { chatting = $bindable() }: { chatting: boolean } = $props();

  const editor = useEditor();
  const { session } = editor;

  let helping = $state(false);

  const standing = $derived.by(() => {
    if (!session.canEdit) return "View only";
    if (editor.drafts.refused.length > 0) return "Not saved";
    if (session.unconfirmed + editor.drafts.all.length === 0) return "Saved";
    return session.status === "live" ? "Saving…" : "Not saved";
  });

  const toggle = (panel: Panel) => (editor.panel = editor.panel === panel ? undefined : panel);
  const keys = { chat: () => (chatting = !chatting), history: () => toggle("history"), help: () => (helping = true) };

  async function duplicate() {
    await editor.saved();
    const { id } = await api("POST W/pipelines/:pipeline/duplicate", editor.at);
    await goto(pathTo("pipelines", id));
  }
</script>

<svelte:window onkeydown={(event) => dispatch(event, keys)} />
<svelte:head><title>{session.pipeline.name} · Sluice</title></svelte:head>

{#snippet tab(name: string, icon: Icon, pressed: boolean, onclick: () => unknown)}
  <Button variant="ghost" {icon} aria-label={name} aria-pressed={pressed} {onclick}>
    <span class="wordy">{name}</span>
  </Button>
{/snippet}

<header class="row">
  <a class="wordy muted" href={pathTo("pipelines")}>Pipelines</a>
  <span class="wordy row muted"><ChevronRight size={13} /></span>
  <h1 aria-label={session.pipeline.name}>
    <InlineName
      value={session.pipeline.name}
      label="Pipeline name"
      maxlength={200}
      disabled={!editor.canEdit}
      oncommit={(name) => editor.edit([{ type: "rename_pipeline", name }])}
    />
  </h1>
  <span class="standing small muted" data-standing={standing}>{standing}</span>
  <Presence />
  <div class="tabs row">
    {@render tab("Chat", MessageSquare, chatting, keys.chat)}
    {@render tab("Runs", CirclePlay, editor.panel === "runs", () => toggle("runs"))}
    {@render tab("History", History, editor.panel === "history", keys.history)}
    {@render tab("Triggers", Zap, editor.panel === "triggers", () => toggle("triggers"))}
    <Menu
      label="Actions for this pipeline"
      items={[
        session.canEdit && { label: "Duplicate", icon: Copy, onselect: duplicate },
        { label: "Export as JSON", icon: Download, onselect: () => exportPipeline(editor.at.pipeline) },
        { label: "Keyboard shortcuts", icon: Keyboard, hint: hintOf("help"), onselect: keys.help },
      ]}
    />
  </div>
  <RunButton />
</header>

{#if helping}<ShortcutsDialog onclose={() => (helping = false)} />{/if}

<style>
  header {
    flex: none;
    height: var(--bar);
    padding: 0 10px 0 16px;
    border-bottom: 1px solid var(--border);
  }
  h1 {
    min-width: 60px;
    margin-left: -6px;
  }
  .standing {
    flex: 1 0 auto;
  }
  .tabs {
    --gap: 2px;
    flex: none;
  }

  @media (max-width: 1080px) {
    .wordy {
      display: none;
    }
  }
</style>
