<!-- @component The button below a list's entries. It moves the focus to the entry that it adds. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { tick } from "svelte";
  import Button from "#lib/ui/Button.svelte";
  import { CONTROL } from "../canvas/shortcuts.ts";

  let { label, onadd }: { label: string; onadd: () => void } = $props();

  let holder: HTMLElement;

  async function add() {
    const list = holder.parentElement;
    onadd();
    await tick();
    const last = [...(list?.querySelectorAll(":scope > .entry") ?? [])].at(-1);
    const control = last?.querySelector<HTMLElement>(CONTROL);
    control?.focus();
    if (control?.matches("input")) control.click();
  }
</script>

<div bind:this={holder}>
  <Button size="sm" variant="ghost" icon={Plus} aria-label="Add to {label}" onclick={() => void add()}>Add</Button>
</div>
