<!-- @component A menu behind a "…" button, or behind `trigger`, which spreads the props that it is given. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import { DropdownMenu } from "bits-ui";
  import type { Snippet } from "svelte";
  import Button from "./Button.svelte";
  import { attempt } from "./toast.ts";
  import type { MenuEntry } from "./types.ts";

  interface Props {
    items: MenuEntry[];
    label?: string;
    align?: "start" | "end";
    trigger?: Snippet<[props: Record<string, unknown>]>;
  }

  let { items, label = "More", align = "end", trigger }: Props = $props();
  let used = $state(false);
</script>

<DropdownMenu.Root onOpenChange={() => (used = true)}>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}
      {#if trigger}{@render trigger(props)}{:else}<Button {...props} variant="ghost" icon={Ellipsis} {label} />{/if}
    {/snippet}
  </DropdownMenu.Trigger>
  <!-- A long list has a menu on every row, so a closed one mounts as little as it can. -->
  {#if used}<DropdownMenu.Portal>
      <DropdownMenu.Content class="popover" sideOffset={4} collisionPadding={8} {align}>
        {#each items as item, index (index)}
          {#if item === "separator"}
            <hr />
          {:else if item}
            <DropdownMenu.Item
              disabled={item.disabled}
              textValue={item.label}
              onSelect={() => attempt(() => item.onselect?.())}
            >
              {#snippet child({ props })}
                <svelte:element
                  this={item.href ? "a" : "div"}
                  {...props}
                  href={item.href}
                  download={item.download ? "" : undefined}
                  class={["option", item.danger && "danger"]}
                >
                  {#if item.icon}<span class={["row", !item.danger && "muted"]}><item.icon size={14} /></span>{/if}
                  <span class="grow truncate">{item.label}</span>
                  {#if item.hint}<span class="muted small">{item.hint}</span>{/if}
                  {#if item.checked}<Check size={14} /><span class="sr-only">(current)</span>{/if}
                </svelte:element>
              {/snippet}
            </DropdownMenu.Item>
          {/if}
        {/each}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>{/if}
</DropdownMenu.Root>

<style>
  hr {
    margin: 4px -4px;
    border: 0;
    border-top: 1px solid var(--border);
  }
  hr:is(:first-child, :last-child) {
    display: none;
  }
</style>
