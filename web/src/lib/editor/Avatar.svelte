<script lang="ts" module>
  import type { Author } from "#worker/pipeline/protocol.ts";

  /** Each is dark enough for white text. */
  const COLOURS = ["#7048c9", "#b4400c", "#b02a6f", "#2857c9", "#3d7212", "#8a5a00"];

  /** An agent may come under a new id each time, and is the same to the eye. */
  export const identityOf = ({ kind, id, name }: Author): string => (kind === "agent" ? name : id);

  export const colourOf = (author: Author): string =>
    COLOURS[
      Array.from(identityOf(author)).reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % COLOURS.length
    ] ?? "";
</script>

<script lang="ts">
  import Bot from "@lucide/svelte/icons/bot";

  let { author }: { author: Author } = $props();
</script>

<span style:background={colourOf(author)} aria-hidden="true">
  {#if author.kind === "person"}{Array.from(author.name)[0]?.toUpperCase()}{:else}<Bot size={13} />{/if}
</span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: 22px;
    height: 22px;
    border-radius: 50%;
    color: white;
    font-size: var(--text-xs);
    font-weight: 600;
  }
</style>
