<!-- @component The selected node's form, made from its operator's schema. -->
<script lang="ts">
  import "../form/form.css";
  import Copy from "@lucide/svelte/icons/copy";
  import Trash from "@lucide/svelte/icons/trash-2";
  import X from "@lucide/svelte/icons/x";
  import { untrack } from "svelte";
  import { api } from "#lib/api/client.ts";
  import { Button, Menu, Notice, Prose } from "#lib/ui/index.ts";
  import { copy, insert, remove } from "../canvas/commands.ts";
  import { CONTROL, hintOf } from "../canvas/shortcuts.ts";
  import { simplify, type FormSchema } from "../form/schema.ts";
  import { provideScope } from "../form/scope.ts";
  import InlineName from "../InlineName.svelte";
  import OperatorIcon from "../OperatorIcon.svelte";
  import { useEditor } from "../state/editor.svelte.ts";
  import About from "./About.svelte";
  import Inputs from "./Inputs.svelte";
  import Param from "./Param.svelte";

  let { id: given }: { id: string } = $props();

  const editor = useEditor();
  const { graph, drafts } = editor;
  // A name that is still being typed as the selection moves on belongs to this node.
  const id = untrack(() => given);

  let body: HTMLElement;

  const node = $derived(graph.nodes.get(id));
  const op = $derived(graph.operatorOf(id));
  const { properties = {}, required = [] } = $derived((op?.params ?? {}) as FormSchema);
  const names = $derived(Object.keys(properties));
  const basic = $derived(names.filter((name) => !properties[name]?.advanced));
  const advanced = $derived(names.filter((name) => properties[name]?.advanced));
  const problems = $derived(graph.problems.get(id) ?? []);
  const general = $derived(
    problems.filter(
      ({ param = "", code }) =>
        !names.includes(param.split(".")[0] ?? "") && code !== "dead_end" && code !== "unconnected",
    ),
  );
  const advancedInUse = untrack(() =>
    advanced.some((name) => node?.params[name] !== undefined || drafts.get(id, name)),
  );

  provideScope({
    fieldsAt: (port = op?.inputs[0] ?? "") => graph.schemas.get(id)?.inputs[port] ?? undefined,
    faultsAt(path) {
      const draft = drafts.get(id, path.split(".")[0] ?? "");
      const all = draft ? (draft.error?.problems ?? []) : problems;
      return all.filter((each) => each.node === id && each.param === path && each.severity === "wrong");
    },
    get disabled() {
      return !editor.canEdit;
    },
  });

  $effect(() => {
    untrack(() => void drafts.retry(id));
    if (editor.fresh !== id) return;
    editor.fresh = undefined;
    // After the palette has gone, which holds the focus until then.
    const frame = requestAnimationFrame(() =>
      body.querySelector<HTMLElement>(`[data-missing=true] ${CONTROL}`)?.focus(),
    );
    return () => cancelAnimationFrame(frame);
  });

  function leave(event: KeyboardEvent) {
    const { target } = event;
    if (event.key !== "Escape" || event.defaultPrevented || !(target instanceof HTMLElement) || !body.contains(target))
      return;
    if (target.ariaExpanded !== "true") target.blur();
  }

  async function rename(to: string) {
    // Shown at once, a refused name would take this form away, and what was typed with it.
    const mutations = [{ type: "rename_node", id, to } as const];
    await editor.saved();
    await api("POST W/pipelines/:pipeline/mutations", { ...editor.at, mutations, dryRun: true });
    const renamed = editor.reshape(mutations);
    if (editor.selected.length === 0) editor.select([to]);
    return renamed;
  }
</script>

{#snippet params(list: string[])}
  {#each list as name (name)}
    {#if node}<Param
        {node}
        {name}
        schema={{ ...simplify(properties[name] ?? {}), optional: !required.includes(name) }}
      />{/if}
  {/each}
{/snippet}

<svelte:window onkeydown={leave} />

<header class="row">
  <OperatorIcon {op} />
  <strong class="grow">
    <InlineName value={id} label="Node id" maxlength={64} disabled={!editor.canEdit} oncommit={rename} />
  </strong>
  {#if editor.canEdit}
    <Menu
      label="Actions for this node"
      items={[
        { label: "Duplicate", icon: Copy, hint: hintOf("duplicate"), onselect: () => insert(editor, copy(editor)) },
        { label: "Remove", icon: Trash, hint: hintOf("remove"), danger: true, onselect: () => remove(editor, [id]) },
      ]}
    />
  {/if}
  <Button variant="ghost" icon={X} label="Close the inspector" onclick={() => editor.select([])} />
</header>
<div class="body" bind:this={body}>
  <div class="purpose" hidden={!editor.canEdit && !node?.label}>
    <InlineName
      value={node?.label ?? ""}
      label="Purpose"
      placeholder="Say what this node is for…"
      maxlength={200}
      disabled={!editor.canEdit}
      oncommit={(label) => editor.edit([{ type: "label_node", id, label: label || null }])}
    />
  </div>
  {#if general.length + basic.length > 0}
    <section class="stack" data-params aria-label="Parameters">
      {#each general as { message, severity }, index (index)}
        <Notice tone={severity === "wrong" ? "danger" : "warning"}><Prose text={message} /></Notice>
      {/each}
      {@render params(basic)}
    </section>
  {/if}
  {#if graph.portsOf(id).inputs.length > 0}
    <section class="stack" data-params aria-label="Inputs"><Inputs {id} /></section>
  {/if}
  {#if advanced.length > 0}
    <details open={advancedInUse}>
      <summary>Advanced</summary>
      <div class="stack" data-params>{@render params(advanced)}</div>
    </details>
  {/if}
  {#if op}
    <details open={basic.length === 0}>
      <summary>About {op.name}</summary>
      <About {op} />
    </details>
  {/if}
</div>

<style>
  header {
    --gap: 3px;
    flex: none;
    height: 44px;
    padding: 0 8px 0 14px;
  }
  .body {
    flex: 1;
    overflow-y: auto;
  }
  .purpose {
    padding: 0 8px 8px;
  }
  .purpose :global(input) {
    width: 100%;
  }
  section,
  details {
    border-top: 1px solid var(--border);
  }
  section {
    padding: 14px;
  }
  summary {
    padding: 10px 14px;
    outline-offset: -2px;
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    cursor: pointer;
    user-select: none;
  }
  summary:hover {
    color: var(--text);
  }
  details > :global(div) {
    padding: 0 14px 14px;
  }
</style>
