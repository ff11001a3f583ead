<!-- @component Finds an operator to add, or a node to go to. An operator can also be dragged onto the canvas. -->
<script lang="ts" module>
  export const OPERATOR_TYPE = "application/x-sluice-operator";
</script>

<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import { Command, Popover } from "bits-ui";
  import { api } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import type { Position } from "#worker/pipeline/document.ts";
  import OperatorIcon from "../OperatorIcon.svelte";
  import { useEditor } from "../state/editor.svelte.ts";
  import type { Operator } from "../state/graph.svelte.ts";
  import { addNode, type Slot } from "./commands.ts";
  import { purposeOf } from "./describe.ts";
  import { groupsOf } from "./palette.ts";

  let { slot: given, point, onclose }: { slot: Slot; point: Position; onclose: () => void } = $props();

  const editor = useEditor();
  // svelte-ignore state_referenced_locally
  const slot = given;
  // svelte-ignore state_referenced_locally
  const rect = new DOMRect(point.x, point.y);
  const { from, to } = slot;

  const list = $props.id();
  let search = $state("");

  const fitting = new Query(async (signal) =>
    from ? (await api("GET W/pipelines/:pipeline/targets", { ...editor.at, from }, signal)).operators : undefined,
  );
  const offered = $derived(
    [...editor.operators.values()].filter(({ inputs, outputs }) => (!from || inputs[0]) && (!to || outputs[0])),
  );
  const groups = $derived(editor.canEdit ? groupsOf(offered, search, fitting.data) : []);
  const found = $derived(
    from || to || (editor.canEdit && !search.trim())
      ? []
      : editor.shown.nodes
          .filter(({ id, label = "" }) => `${id} ${label}`.toLowerCase().includes(search.trim().toLowerCase()))
          .slice(0, 8),
  );
  const placeholder = $derived.by(() => {
    if (from && to) return `Insert between ${from} and ${to}…`;
    if (from || to) return from ? `Add after ${from}…` : `Add before ${to}…`;
    return editor.canEdit ? "Add or find a node…" : "Find a node…";
  });

  /** The popover would take the focus a frame later, and what is typed meanwhile would act as shortcuts. */
  const takeKeys = (input: HTMLElement) => input.focus({ preventScroll: true });

  function add(op: Operator) {
    void addNode(editor, op, slot);
    onclose();
  }
</script>

<Popover.Root open onOpenChange={onclose}>
  <Popover.Portal>
    <Popover.Content
      customAnchor={{ getBoundingClientRect: () => rect }}
      side="right"
      align="start"
      sticky="always"
      collisionPadding={12}
      role="dialog"
      aria-label="Palette"
      onOpenAutoFocus={(event) => event.preventDefault()}
      onCloseAutoFocus={(event) => event.preventDefault()}
    >
      {#snippet child({ props, wrapperProps })}
        <div {...wrapperProps}>
          <div {...props} class="palette popover">
            <Command.Root shouldFilter={false} loop vimBindings={false} label="Palette">
              <div class="search row muted">
                <Search />
                <Command.Input bind:value={search} {placeholder} aria-label="Search">
                  {#snippet child({ props })}<input
                      {...props}
                      aria-controls={list}
                      bind:value={search}
                      {@attach takeKeys}
                    />{/snippet}
                </Command.Input>
              </div>
              <Command.List id={list} aria-label="Operators and nodes">
                <Command.Viewport>
                  {#each groups as { title, operators } (title)}
                    <Command.Group>
                      <Command.GroupHeading>{title}</Command.GroupHeading>
                      <Command.GroupItems>
                        {#each operators as op (op.name)}
                          <Command.Item
                            class="option"
                            value={title === "Common" ? `common ${op.name}` : op.name}
                            draggable="true"
                            ondragstart={({ dataTransfer }) => dataTransfer?.setData(OPERATOR_TYPE, op.name)}
                            onSelect={() => add(op)}
                          >
                            {@render entry(op, op.name, op.summary.replaceAll("`", ""))}
                          </Command.Item>
                        {/each}
                      </Command.GroupItems>
                    </Command.Group>
                  {/each}
                  {#if found.length}
                    <Command.Group>
                      <Command.GroupHeading>Go to</Command.GroupHeading>
                      <Command.GroupItems>
                        {#each found as node (node.id)}
                          {const op = $derived(editor.operators.get(node.op))}
                          <Command.Item
                            class="option"
                            value="node {node.id}"
                            onSelect={() => (editor.select([node.id]), onclose())}
                          >
                            {@render entry(op, node.id, purposeOf(node, op))}
                          </Command.Item>
                        {/each}
                      </Command.GroupItems>
                    </Command.Group>
                  {/if}
                </Command.Viewport>
              </Command.List>
              {#if groups.length + found.length === 0}<p class="none muted">Nothing matches “{search}”.</p>{/if}
            </Command.Root>
          </div>
        </div>
      {/snippet}
    </Popover.Content>
  </Popover.Portal>
</Popover.Root>

{#snippet entry(op: Operator | undefined, name: string, about: string)}
  <OperatorIcon {op} />
  <div class="grow">
    <div class="name">{name}</div>
    <div class="about muted small">{about}</div>
  </div>
{/snippet}

<style>
  .palette {
    width: 360px;
    max-height: none;
    padding: 0;
    overflow: hidden;
  }
  .search {
    padding: 0 12px;
    border-bottom: 1px solid var(--border);
  }
  .palette :global {
    input {
      flex: 1;
      height: 40px;
      border: 0;
      outline: 0;
      background: none;
      color: var(--text);
    }
    [data-command-list] {
      max-height: min(380px, 60vh);
      overflow-y: auto;
      scroll-padding: 4px;
    }
    [data-command-group] {
      padding: 4px;
    }
    [data-command-group-heading] {
      padding: 4px 8px 2px;
      color: var(--text-muted);
      font-size: var(--text-xs);
      font-weight: 500;
    }
    [data-command-item] {
      gap: 10px;
      align-items: start;
      padding: 6px 8px;
    }
    [data-selected] {
      background: var(--hover);
    }
  }
  .name {
    font-weight: 500;
    line-height: 1.3;
  }
  .about {
    line-height: 1.35;
  }
  .none {
    padding: 20px;
    overflow-wrap: anywhere;
    text-align: center;
  }
</style>
