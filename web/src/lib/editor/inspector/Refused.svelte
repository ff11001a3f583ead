<!-- @component Why what was typed is not saved, and the ways on. -->
<script lang="ts">
  import { Query } from "#lib/api/query.svelte.ts";

  import Button from "#lib/ui/Button.svelte";
  import Prose from "#lib/ui/Prose.svelte";
  import { textOf } from "../form/schema.ts";
  import type { Draft } from "../state/drafts.svelte.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import { findRename } from "./rename.ts";

  let { draft }: { draft: Draft } = $props();

  const MOST_SHOWN = 3;
  const editor = useEditor();

  const error = $derived(draft.error);
  const conflict = $derived(error?.code === "conflict");
  const problems = $derived(
    error?.problems?.length ? error.problems : [{ node: draft.node, message: error?.message ?? "" }],
  );
  const theirs = $derived(editor.graph.nodes.get(draft.node)?.params[draft.param]);
  const node = $derived(draft.node);
  const rename = new Query((signal) => findRename(editor, node, error?.problems ?? [], signal));
</script>

<div class="refused small" data-tone={conflict || rename.data ? "warning" : "danger"} role="alert">
  {#if rename.data}
    {const { message, mutations } = $derived(rename.data)}
    <p><Prose text={message} /></p>
    <div class="row wrap">
      <Button size="sm" onclick={() => editor.drafts.insist(draft, mutations)}>Rename its uses</Button>
      <Button size="sm" variant="ghost" onclick={() => editor.drafts.discard(draft)}>Discard</Button>
    </div>
  {:else}
    {#each problems.slice(0, MOST_SHOWN) as problem, index (index)}
      <p><Prose text={problem.node === node ? problem.message : `At \`${problem.node}\`: ${problem.message}`} /></p>
    {/each}
    {#if problems.length > MOST_SHOWN}<p>And {problems.length - MOST_SHOWN} more.</p>{/if}
    {#if conflict}<pre>{textOf(theirs) || "Not set"}</pre>{/if}
    <div class="row wrap">
      {#if conflict}
        <Button size="sm" onclick={() => editor.drafts.insist(draft)}>Keep mine</Button>
        <Button size="sm" onclick={() => editor.drafts.discard(draft)}>Take theirs</Button>
      {:else}
        <span class="muted">Not saved.</span>
        <button class="link" onclick={() => editor.drafts.discard(draft)}>Discard</button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .refused {
    display: grid;
    gap: 6px;
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--tone-soft);
    overflow-wrap: anywhere;
  }
  p {
    color: var(--tone);
  }
  pre {
    padding: 4px 8px;
    border-radius: var(--radius-sm);
    background: var(--surface);
    white-space: pre-wrap;
  }
</style>
