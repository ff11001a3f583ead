<!-- @component A node's preview in every state: loading, blocked, waiting for a model, or rows. -->
<script lang="ts">
  import CircleDashed from "@lucide/svelte/icons/circle-dashed";
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import { untrack, type Snippet } from "svelte";
  import { count, money, plural } from "#lib/format.ts";
  import { spent } from "#lib/runs/run.ts";
  import { Badge, Button, EmptyState, ErrorState, Menu, Prose, Spinner } from "#lib/ui/index.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import { NodePreview } from "./preview.svelte.ts";
  import PreviewRows from "./PreviewRows.svelte";

  let { id, rows = $bindable(), controls }: { id: string; rows: number; controls: Snippet } = $props();

  const SIZES = [5, 20, 100, 1000];
  const editor = useEditor();
  const preview = new NodePreview(
    editor,
    untrack(() => id),
    () => rows,
  );

  const node = $derived(preview.data?.nodes[id]);
  const waiting = $derived(
    Object.values(preview.data?.nodes ?? {}).some(({ pending, state }) => pending > 0 || state === "skipped"),
  );
  const blocker = $derived(preview.data?.problems.find((each) => each.node === id) ?? preview.data?.problems[0]);
  const fault = $derived(preview.data?.reason?.message);
  /** What a click is likely to cost: what the last one did, or else the endpoint's price. */
  const price = $derived.by(() => {
    const last = editor.previewCosts.get(id);
    if (last) return `The last preview here cost ${spent(last)}.`;
    const endpoint = editor.catalog.endpoints?.find(({ name }) => name === editor.graph.nodes.get(id)?.params.model);
    if (!endpoint?.price) return "";
    return `\`${endpoint.name}\` costs ${money(endpoint.price.input)} a million tokens in, and ${money(endpoint.price.output)} out.`;
  });
</script>

{#snippet ask(variant: "primary" | "secondary")}
  {#if editor.canEdit}
    <Button
      size="sm"
      {variant}
      icon={Sparkles}
      title="Makes at most 20 calls a node, which a run then reuses"
      onclick={() => preview.load("call")}
    >
      Preview with the model
    </Button>
  {/if}
{/snippet}

{#snippet aside()}
  {#if preview.loading}<span class="slow row muted"><Spinner /></span>{/if}
  {#if node?.notChecked}<Badge>Checked in a run</Badge>{:else if node?.fromSample}<Badge>From a sample</Badge>{/if}
  {#if preview.paid}
    <span class="small muted numeric" role="status">{plural(preview.paid.calls, "call")} · {spent(preview.paid)}</span>
  {:else if waiting && node?.after.length}
    {@render ask("secondary")}
  {/if}
  <Menu
    items={SIZES.map((size) => ({
      label: `First ${count(size)} rows`,
      checked: size === rows,
      onselect: () => (rows = size),
    }))}
  >
    {#snippet trigger(props)}<Button {...props} size="sm" variant="ghost">First {count(rows)}</Button>{/snippet}
  </Menu>
  {@render controls()}
{/snippet}

{#if node && node.state !== "blocked" && !preview.error}
  <PreviewRows {node} {waiting} {aside} inputs={editor.graph.schemas.get(id)?.inputs ?? {}}>
    {#snippet pending()}
      <EmptyState
        title="These rows need a model"
        message="A preview makes at most 20 calls a node, which a run reuses. {price}"
      >
        {@render ask("primary")}
      </EmptyState>
    {/snippet}
  </PreviewRows>
  {#if fault ?? (node.state === "failed" && node.message)}
    <p class="fault small" role="alert"><Prose text={fault ?? node.message ?? ""} /></p>
  {/if}
{:else}
  <div class="strip row"><strong class="grow">Preview</strong>{@render aside()}</div>
  <div class="rest">
    {#if preview.error}
      <ErrorState error={preview.error} retry={() => preview.load("cached")} />
    {:else if preview.data}
      {const other = $derived(blocker?.node !== id ? blocker?.node : undefined)}
      <EmptyState
        icon={CircleDashed}
        title={other ? `Finish ${other} to see rows here` : "Finish this node to see its rows"}
        message={blocker?.message ?? node?.message}
      >
        {#if other}<Button size="sm" onclick={() => editor.select([other])}>Go to {other}</Button>{/if}
      </EmptyState>
    {/if}
  </div>
{/if}

<style>
  .strip {
    flex: none;
    height: 42px;
    padding: 0 10px 0 18px;
    border-bottom: 1px solid var(--border);
  }
  .rest {
    display: flex;
    flex: 1;
    flex-direction: column;
    overflow: auto;
  }
  .slow {
    animation: appear 0.2s 0.4s backwards;
  }
  .fault {
    padding: 8px 14px;
    background: var(--danger-soft);
    color: var(--danger);
  }
</style>
