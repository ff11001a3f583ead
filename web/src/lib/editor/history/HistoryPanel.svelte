<!-- @component Who changed what. Choosing an entry shows that version on the canvas, with its changes marked. -->
<script lang="ts">
  import { api } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import TextChange from "#lib/rows/TextChange.svelte";
  import { attempt, Button, Loaded, Prose, Time } from "#lib/ui/index.ts";
  import Avatar from "../Avatar.svelte";
  import { textOf } from "../form/schema.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import { compare } from "./compare.ts";
  import { entriesOf, type Commit, type HistoryEntry } from "./entries.ts";

  const PAGE = 100;
  const editor = useEditor();

  let loaded: Commit[] = [];
  let wanted: HistoryEntry | undefined;

  /** Adds a page to what is loaded, at either end. */
  async function load(before: number) {
    const { items } = await api("GET W/pipelines/:pipeline/history", { ...editor.at, limit: PAGE, before });
    const joins = (loaded[0]?.version ?? 0) >= (items.at(-1)?.version ?? 0) - 1;
    const all = new Map([...(joins ? loaded : []), ...items].map((commit) => [commit.version, commit]));
    loaded = [...all.values()].sort((a, b) => b.version - a.version);
    return entriesOf(loaded);
  }

  const head = $derived(editor.session.confirmed.version);
  const entries = new Query(() => load(head + 1), { keep: true });
  const oldest = $derived(entries.data?.at(-1)?.first ?? 1);

  $effect(() => () => (wanted = editor.comparison = undefined));

  async function show(entry: HistoryEntry) {
    if (editor.comparison?.version === entry.version) return void (wanted = editor.comparison = undefined);
    wanted = entry;
    const at = (version: number) => api("GET W/pipelines/:pipeline/versions/:version", { ...editor.at, version });
    const [before, after] = await Promise.all([at(entry.first - 1), at(entry.version)]);
    if (wanted === entry) editor.comparison = compare(entry.version, before, after);
  }
</script>

<Loaded query={entries}>
  {#snippet children(all)}
    <ol>
      {#each all as entry (entry.first)}
        {const open = $derived(editor.comparison?.version === entry.version)}
        <li class={{ open }}>
          <button aria-expanded={open} onclick={() => attempt(() => show(entry))}>
            <Avatar author={entry.author} />
            <span class="grow">
              <span class="title"><Prose text={entry.title} /></span>
              <span class="muted small">{entry.author.name} · <Time at={entry.at} /></span>
            </span>
            <span class="muted small numeric">{entry.version === head ? "Current" : `v${entry.version}`}</span>
          </button>
          {#each open ? editor.comparison?.params : [] as { node, param, before, after }, index (index)}
            <div class="change small">
              <span class="muted">{node} · {param}</span>
              <TextChange before={textOf(before)} after={textOf(after)} />
            </div>
          {/each}
        </li>
      {/each}
    </ol>
    {#if oldest > 1}
      <Button variant="ghost" onclick={async () => (entries.data = await load(oldest))}>Show older changes</Button>
    {/if}
  {/snippet}
</Loaded>

<style>
  ol {
    padding: 6px;
    list-style: none;
  }
  li {
    border-radius: 8px;
  }
  li:hover,
  .open {
    background: var(--hover);
  }
  li > button {
    display: flex;
    gap: 10px;
    width: 100%;
    padding: 8px;
    border-radius: inherit;
    text-align: left;
  }
  .title {
    display: block;
    overflow-wrap: anywhere;
  }
  .change {
    margin: 0 8px 0 40px;
    padding-bottom: 8px;
    overflow-wrap: anywhere;
  }
</style>
