<!-- @component One webhook, schedule or notice. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { pathTo, session } from "../session.ts";
  import { confirm, Menu, Notice, Prose, Switch, Time, type MenuEntry } from "../ui/index.ts";

  interface Props {
    name: string;
    enabled: boolean;
    suspended?: boolean;
    last?: { at: number; run?: string; error?: string } | null;
    items: MenuEntry[];
    ontoggle: (enabled: boolean) => unknown;
    ondelete: () => unknown;
    children: Snippet;
  }

  let { name, enabled, suspended, last, items, ontoggle, ondelete, children }: Props = $props();

  const remove = () =>
    confirm({
      title: `Delete “${name}”?`,
      message: "This cannot be undone.",
      action: "Delete",
      danger: true,
      run: ondelete,
    });
</script>

<div class="card stack" role="group" aria-label={name}>
  <div class="row">
    <strong class="grow truncate">{name}</strong>
    <Switch label="{name} is on" checked={enabled} disabled={!session.canEdit} onchange={ontoggle} />
    {#if session.canEdit}
      <Menu
        label="Actions for {name}"
        items={[...items, "separator", { label: "Delete", danger: true, onselect: remove }]}
      />
    {/if}
  </div>
  {@render children()}
  {#if suspended}<Notice tone="warning">
      Whoever held its secret has lost access. Rotate the secret to use it again.
    </Notice>{/if}
  {#if last?.error}
    <Notice tone="warning">No run started <Time at={last.at} />: <Prose text={last.error} /></Notice>
  {:else if last?.run}
    <p class="small muted"><a href={pathTo("runs", last.run)}>Last run</a> <Time at={last.at} /></p>
  {/if}
</div>

<style>
  .card {
    gap: 6px;
    padding: 6px 12px 12px;
    overflow-wrap: anywhere;
  }
  .row {
    min-height: var(--control);
  }
</style>
