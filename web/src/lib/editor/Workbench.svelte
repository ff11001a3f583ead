<!-- @component The editor's layout: chat, the canvas over the selected node's rows, and a side panel. -->
<script lang="ts">
  import ChevronUp from "@lucide/svelte/icons/chevron-up";
  import { SvelteFlowProvider } from "@xyflow/svelte";
  import { MediaQuery } from "svelte/reactivity";
  import { capitalise } from "#lib/format.ts";
  import TopBar from "./bar/TopBar.svelte";
  import Canvas from "./canvas/Canvas.svelte";
  import Divider from "./Divider.svelte";
  import Lazy from "./Lazy.svelte";
  import Overlay from "./Overlay.svelte";
  import PanelHead from "./PanelHead.svelte";
  import { useEditor } from "./state/editor.svelte.ts";

  const editor = useEditor();
  const narrow = new MediaQuery("max-width: 1080px");

  const loadInspector = () => import("./inspector/Inspector.svelte");
  const loadData = () => import("./data/DataPanel.svelte");

  const DEFAULTS = { side: 340, data: 300, dataHidden: false, chat: false };
  const layout = $state<typeof DEFAULTS>({ ...DEFAULTS, ...JSON.parse(localStorage.getItem("editor") ?? "{}") });
  let size = $state({ width: 0, height: 0 });
  let message = $state("");

  // A tablet has room for one panel beside the canvas.
  const side = $derived(
    narrow.current && layout.chat && !editor.panel ? undefined : (editor.panel ?? (editor.inspected && "node")),
  );
  const chatting = $derived(layout.chat && !(narrow.current && editor.panel));

  function setChatting(now: boolean) {
    layout.chat = now;
    if (now && narrow.current) editor.panel = undefined;
  }

  $effect(() => localStorage.setItem("editor", JSON.stringify(layout)));

  $effect(() => {
    const timer = setTimeout(() => Promise.allSettled([loadInspector(), loadData()]), 1000);
    return () => clearTimeout(timer);
  });
</script>

<TopBar bind:chatting={() => chatting, setChatting} />
<div class="bench">
  {#if chatting}
    <aside class="chat" aria-label="Chat">
      <Lazy load={() => import("./chat/ChatPanel.svelte")}>
        {#snippet children(ChatPanel)}<ChatPanel bind:text={message} onclose={() => setChatting(false)} />{/snippet}
      </Lazy>
    </aside>
  {/if}
  <div class="stage" bind:clientWidth={size.width} bind:clientHeight={size.height}>
    {#if size.width > 0 && size.height > 0}
      <SvelteFlowProvider><Canvas {size}><Overlay onchat={() => setChatting(true)} /></Canvas></SvelteFlowProvider>
    {/if}
  </div>
  {#if editor.inspected && layout.dataHidden}
    <button class="show row small muted" onclick={() => (layout.dataHidden = false)}>
      <ChevronUp size={13} />Show the rows
    </button>
  {:else if editor.inspected}
    <section class="data" aria-label="Rows" style:height="{layout.data}px">
      <Divider bind:size={layout.data} edge="top" label="Height of the rows" min={140} max={innerHeight - 200} />
      <Lazy load={loadData}>
        {#snippet children(DataPanel)}
          {#each [editor.inspected ?? ""] as id (id)}<DataPanel {id} onhide={() => (layout.dataHidden = true)} />{/each}
        {/snippet}
      </Lazy>
    </section>
  {/if}
  {#if side}
    <aside
      class="side"
      aria-label={side === "node" ? "Inspector" : capitalise(side)}
      style:width="{side === 'triggers' ? Math.max(layout.side, 420) : layout.side}px"
    >
      <Divider bind:size={layout.side} edge="left" label="Width of the side panel" min={300} max={720} />
      {#if side === "node"}
        <Lazy load={loadInspector}>
          {#snippet children(Inspector)}{#each [editor.inspected ?? ""] as id (id)}<Inspector {id} />{/each}{/snippet}
        </Lazy>
      {:else}
        <PanelHead title={capitalise(side)} onclose={() => (editor.panel = undefined)} />
        <div class="scroll">
          {#if side === "runs"}
            <Lazy load={() => import("./RunsPanel.svelte")}>{#snippet children(RunsPanel)}<RunsPanel />{/snippet}</Lazy>
          {:else if side === "history"}
            <Lazy load={() => import("./history/HistoryPanel.svelte")}>
              {#snippet children(HistoryPanel)}<HistoryPanel />{/snippet}
            </Lazy>
          {:else}
            <Lazy load={() => import("#lib/triggers/TriggersPanel.svelte")}>
              {#snippet children(TriggersPanel)}
                <TriggersPanel pipeline={editor.at.pipeline} version={editor.session.confirmed.version} />
              {/snippet}
            </Lazy>
          {/if}
        </div>
      {/if}
    </aside>
  {/if}
</div>

<style>
  .bench {
    display: grid;
    flex: 1;
    grid-template:
      "chat stage side" minmax(120px, 1fr)
      "chat data side" minmax(0, auto) / auto minmax(0, 1fr) auto;
    min-height: 0;
  }
  @media (max-width: 1080px) and (orientation: portrait) {
    .bench {
      grid-template-areas: "chat stage side" "data data data";
    }
  }
  aside,
  .data,
  .scroll {
    position: relative;
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .scroll {
    flex: 1;
    overflow-y: auto;
  }
  .stage {
    position: relative;
    grid-area: stage;
  }
  .chat {
    grid-area: chat;
    width: 330px;
    border-right: 1px solid var(--border);
  }
  .side {
    grid-area: side;
    max-width: 55vw;
    border-left: 1px solid var(--border);
  }
  .data,
  .show {
    grid-area: data;
    max-height: calc(100dvh - 200px);
    border-top: 1px solid var(--border);
  }
  .show {
    height: 32px;
    padding: 0 14px;
    outline-offset: -2px;
  }
</style>
