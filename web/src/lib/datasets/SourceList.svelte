<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { bytes, count, percent } from "../format.ts";
  import { Badge, Button, Progress, Prose } from "../ui/index.ts";
  import type { Source, Upload } from "./upload.svelte.ts";

  let { upload }: { upload: Upload } = $props();

  const MOST_SHOWN = 100;
  const MOST_NAMED = 3;
  const { sources } = $derived(upload);
  /** The notes that several files have, each with those files. They are said once, below the list. */
  const shared = $derived.by(() => {
    const noted = sources.flatMap(({ state, name, notes }) =>
      state === "done" ? notes.map((note) => ({ name, note })) : [],
    );
    return new Map([...Map.groupBy(noted, ({ note }) => note)].filter(([, files]) => files.length > 1));
  });
  const ownNotes = ({ state, notes }: Source) => notes.filter((note) => state !== "done" || !shared.has(note));

  function which(files: { name: string }[]): string {
    if (files.length === sources.length) return "Every file";
    const names = files
      .slice(0, MOST_NAMED)
      .map(({ name }) => name)
      .join(", ");
    return files.length > MOST_NAMED ? `${names} and ${count(files.length - MOST_NAMED)} more` : names;
  }

  /** Of a long list, those that need a look. */
  const shown = $derived(
    sources.length <= MOST_SHOWN
      ? sources
      : sources.filter((source) => source.state !== "done" || ownNotes(source).length > 0).slice(0, MOST_SHOWN),
  );
</script>

{#if sources.length > 1 && (upload.busy || upload.begun || sources.length > 5)}<p class="small muted" role="status">
    {count(sources.length - upload.left.length)} of {count(sources.length)} files read
  </p>{/if}
<ul class="card" aria-label="Files">
  {#each shown as source (source.name)}
    <li>
      <div class="row">
        <span class="grow truncate">{source.name}</span>
        <span class="small muted numeric">
          {#if source.state === "going"}{source.stage} {source.share === undefined ? "" : percent(source.share, 1)}
          {:else if source.content instanceof File}{bytes(source.content.size)}{/if}
        </span>
        {#if source.state === "done"}<Badge tone="success">Read</Badge>
        {:else if !upload.busy}<Button
            size="sm"
            variant="ghost"
            icon={X}
            label="Remove {source.name}"
            onclick={() => upload.remove(source)}
          />{/if}
      </div>
      {#if source.state === "going"}<Progress label="Progress of {source.name}" value={source.share} />{/if}
      {#each ownNotes(source) as note, index (index)}
        <p
          class={["small", source.state === "failed" ? "failed" : "muted"]}
          role={source.state === "failed" ? "alert" : undefined}
        >
          <Prose text={note} />
        </p>
      {/each}
    </li>
  {/each}
  {#each [...shared].slice(0, MOST_SHOWN) as [note, files] (note)}
    <li class="small muted">{which(files)}: <Prose text={note} /></li>
  {/each}
</ul>

<style>
  ul {
    padding: 0;
    list-style: none;
  }
  li {
    padding: 7px 8px 7px 12px;
    overflow-wrap: anywhere;
  }
  li + li {
    border-top: 1px solid var(--border);
  }
  .row {
    min-height: 24px;
  }
  .failed {
    color: var(--danger);
  }
</style>
