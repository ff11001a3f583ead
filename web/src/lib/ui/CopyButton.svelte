<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Copy from "@lucide/svelte/icons/copy";
  import type { ComponentProps } from "svelte";
  import Button from "./Button.svelte";

  let { text, ...button }: ComponentProps<typeof Button> & { text: string } = $props();
  let copied = $state(false);

  async function copy() {
    await navigator.clipboard.writeText(text);
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }
</script>

<Button {...button} icon={copied ? Check : Copy} onclick={copy} />
<span class="sr-only" role="status">{copied ? "Copied" : ""}</span>
