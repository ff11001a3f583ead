<!-- @component Who else is here, agents included. A click goes to what they have selected. -->
<script lang="ts">
  import { session } from "#lib/session.ts";
  import Tooltip from "#lib/ui/Tooltip.svelte";
  import Avatar, { identityOf } from "../Avatar.svelte";
  import { useEditor } from "../state/editor.svelte.ts";

  const MOST_SHOWN = 5;
  const editor = useEditor();

  const present = $derived(
    Array.from(Map.groupBy(editor.session.peers, ({ author }) => identityOf(author)).values()).flatMap(
      ([first, ...more]) =>
        first ? [{ author: first.author, selected: [first, ...more].flatMap(({ selected }) => selected) }] : [],
    ),
  );
</script>

<div class="row" role="group" aria-label="Also here">
  {#each present.slice(0, MOST_SHOWN) as { author, selected } (author.id)}
    {const name = $derived(author.id === session.user.id ? "You, in another tab" : author.name)}
    <Tooltip side="bottom" text={selected.length > 0 ? `${name}: ${selected.slice(0, 3).join(", ")}` : name}>
      {#snippet children(props)}
        <button {...props} aria-label={name} onclick={() => editor.select([...new Set(selected)])}>
          <Avatar {author} />
        </button>
      {/snippet}
    </Tooltip>
  {/each}
  {#if present.length > MOST_SHOWN}<span class="small muted">+{present.length - MOST_SHOWN}</span>{/if}
</div>

<style>
  div {
    --gap: 0;
    flex: none;
  }
  button {
    padding: 1px;
    border-radius: 50%;
  }
</style>
