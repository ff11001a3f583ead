<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import Square from "@lucide/svelte/icons/square";
  import X from "@lucide/svelte/icons/x";
  import { api } from "#lib/api/client.ts";
  import { plural } from "#lib/format.ts";
  import { Button, ErrorNotice, Menu } from "#lib/ui/index.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import type { Transcript } from "./transcript.svelte.ts";

  let { transcript, text = $bindable() }: { transcript: Transcript; text: string } = $props();

  const editor = useEditor();

  let box: HTMLTextAreaElement;
  let chosen = $state<string>();
  let sending = $state(false);
  let error = $state.raw<unknown>();
  /** The selection, until it is taken off the message. */
  let about = $derived(editor.selected);

  const names = $derived(editor.catalog.offering("text").map(({ name }) => name));
  const model = $derived(
    [chosen, transcript.turns?.at(-1)?.model].find((name) => name && names.includes(name)) ?? names[0],
  );

  export const focus = () => box.focus();

  async function send() {
    const sent = text;
    if (!sent.trim() || sending || transcript.running) return;
    sending = true;
    error = await transcript.send(sent, about, model).catch((failure: unknown) => failure);
    if (!error && text === sent) text = "";
    sending = false;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === "Escape") box.blur();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    void send();
  }
</script>

{#if error}<ErrorNotice {error} />{/if}
<div class="composer control">
  <textarea
    bind:this={box}
    bind:value={text}
    aria-label="Message"
    placeholder="Describe what to build or change…"
    rows="2"
    {onkeydown}></textarea>
  <div class="row">
    {#if about.length > 0}
      {const name = $derived(about.length === 1 ? about[0] : plural(about.length, "node"))}
      <button
        class="about row small"
        aria-label="Leave out {name}"
        title="Sent with your message"
        onclick={() => (about = [])}
      >
        <span class="truncate">{name}</span><X size={11} />
      </button>
    {/if}
    <span class="grow"></span>
    <Menu items={names.map((name) => ({ label: name, checked: name === model, onselect: () => (chosen = name) }))}>
      {#snippet trigger(props)}
        <button {...props} class="model row small muted" aria-label="Model endpoint: {model}">
          <span class="truncate">{model}</span><ChevronDown size={12} />
        </button>
      {/snippet}
    </Menu>
    {#if transcript.running}
      <Button
        size="sm"
        icon={Square}
        label="Stop"
        onclick={() => api("POST W/pipelines/:pipeline/chat/stop", editor.at)}
      />
    {:else}
      <Button
        size="sm"
        variant="primary"
        icon={ArrowUp}
        label="Send"
        disabled={!text.trim()}
        busy={sending}
        onclick={() => void send()}
      />
    {/if}
  </div>
</div>

<style>
  .composer {
    padding: 8px 6px 6px 10px;
    border-radius: var(--radius-lg);
  }
  textarea {
    display: block;
    width: 100%;
    min-height: 42px;
    max-height: 220px;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    field-sizing: content;
    resize: none;
  }
  .about,
  .model {
    --gap: 4px;
    height: 24px;
  }
  .about {
    padding: 0 6px;
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
