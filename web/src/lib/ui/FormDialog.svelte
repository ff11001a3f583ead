<!-- @component A form in a dialog, mounted in an `{#if}`. It closes once `onsubmit` succeeds, unless that returns false. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";
  import Form from "./Form.svelte";

  interface Props {
    title: string;
    description?: string;
    action: string;
    dismiss?: string;
    size?: "sm" | "md" | "lg";
    danger?: boolean;
    disabled?: boolean;
    onsubmit: () => unknown;
    onclose: () => void;
    children?: Snippet;
  }

  let { action, dismiss = "Cancel", danger, disabled, onsubmit, children, ...dialog }: Props = $props();
  const id = $props.id();
  let busy = $state(false);

  async function submit() {
    const { onclose } = dialog;
    if (!disabled && (await onsubmit()) !== false) onclose();
  }
</script>

<Dialog firm {...dialog}>
  <Form {id} bind:busy onsubmit={submit} {children} />
  {#snippet footer()}
    <Button onclick={() => dialog.onclose()}>{dismiss}</Button>
    <Button type="submit" form={id} variant={danger ? "danger" : "primary"} {busy} {disabled}>{action}</Button>
  {/snippet}
</Dialog>
