<!-- @component The built-in assistant. Its turns run on the server, so they outlive this panel and this tab. -->
<script lang="ts">
  import MessageSquare from "@lucide/svelte/icons/message-square";
  import Trash from "@lucide/svelte/icons/trash-2";
  import { api } from "#lib/api/client.ts";
  import { money } from "#lib/format.ts";
  import { pathTo } from "#lib/session.ts";
  import { Button, confirm, EmptyState, ErrorState } from "#lib/ui/index.ts";
  import PanelHead from "../PanelHead.svelte";
  import { useEditor } from "../state/editor.svelte.ts";
  import Composer from "./Composer.svelte";
  import { Transcript } from "./transcript.svelte.ts";
  import TurnView from "./TurnView.svelte";

  /** `text` is the unsent message, which outlasts closing the panel. */
  let { text = $bindable(), onclose }: { text: string; onclose: () => void } = $props();

  const editor = useEditor();
  const transcript = new Transcript(editor);

  let composer = $state<Composer>();
  let adding = $state(false);

  const turns = $derived(transcript.turns ?? []);
  const cost = $derived(turns.reduce((sum, { usage }) => sum + (usage.cost ?? 0), 0));
  const noModel = $derived(editor.catalog.endpoints !== undefined && editor.catalog.offering("text").length === 0);
  const ideas = $derived.by(() => {
    const name = editor.catalog.datasets[0]?.name;
    if (editor.shown.nodes.length > 0)
      return ["Explain what this pipeline does", "Preview it, and tell me what looks wrong"];
    return name
      ? [`Clean ${name} and remove near-duplicates`, `Score each row of ${name} for quality, and keep the best`]
      : [];
  });

  // Not where the panel is only open from last time.
  $effect(() => {
    if (composer && navigator.userActivation.isActive) composer.focus();
  });

  const clear = () =>
    confirm({
      title: "Clear the chat?",
      message: "The transcript is deleted for everyone. The pipeline and its history stay.",
      action: "Clear",
      danger: true,
      run: () => api("DELETE W/pipelines/:pipeline/chat", editor.at),
    });
</script>

<PanelHead title="Chat" {onclose}>
  {#if cost > 0}<span class="small muted numeric" title="What this chat has cost">{money(cost)}</span>{/if}
  {#if turns.length > 0 && editor.session.canEdit}
    <Button variant="ghost" icon={Trash} label="Clear the chat" onclick={() => void clear()} />
  {/if}
</PanelHead>

{#if turns.length > 0}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroll" role="log" aria-label="Transcript" aria-busy={transcript.running} tabindex="0">
    <div class="turns">
      {#each turns as turn (turn.id)}<TurnView {turn} />{/each}
    </div>
  </div>
{:else if transcript.error}
  <ErrorState error={transcript.error} retry={transcript.load} />
{:else if transcript.turns && !noModel}
  <EmptyState
    icon={MessageSquare}
    title="Build by describing"
    message="The assistant edits this pipeline while you watch, and asks before a run that costs money."
  >
    {#each editor.session.canEdit ? ideas : [] as idea (idea)}
      <button class="idea small" onclick={() => ((text = idea), composer?.focus())}>{idea}</button>
    {/each}
  </EmptyState>
{:else if !noModel}
  <span class="grow"></span>
{/if}

{#if noModel}
  <EmptyState
    icon={MessageSquare}
    title="The chat needs a model"
    message={editor.session.canEdit
      ? "Add an endpoint with your key for Anthropic, or for any OpenAI-compatible server."
      : "Ask an editor of this workspace to add a model endpoint."}
  >
    {#if editor.session.canEdit}<Button variant="primary" onclick={() => (adding = true)}>
        Add a model endpoint
      </Button>{/if}
    <Button variant="ghost" href={pathTo("settings", "agents")}>Connect your own agent</Button>
  </EmptyState>
{:else if editor.session.canEdit}
  <div class="foot"><Composer bind:this={composer} bind:text {transcript} /></div>
{/if}

{#if adding}
  {#await import("#lib/models/EndpointDialog.svelte") then { default: EndpointDialog }}
    <EndpointDialog onclose={() => (adding = false)} onsaved={editor.catalog.refresh} />
  {/await}
{/if}

<style>
  /* Reversed, it stays at the end as text arrives, unless the reader has scrolled up. */
  .scroll {
    display: flex;
    flex: 1;
    flex-direction: column-reverse;
    overflow-y: auto;
    outline-offset: -2px;
  }
  .turns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 18px;
    margin-bottom: auto;
    padding: 12px;
  }
  .foot {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 0 10px 10px;
  }
  .idea {
    padding: 5px 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
  }
  .idea:hover {
    background: var(--hover);
  }
</style>
