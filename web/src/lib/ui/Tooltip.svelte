<!-- @component A tooltip on the element in `children`, which spreads the props that it is given. -->
<script lang="ts">
  import { Tooltip } from "bits-ui";
  import type { Snippet } from "svelte";

  interface Props {
    text: string;
    keys?: string;
    side?: "top" | "right" | "bottom" | "left";
    disabled?: boolean;
    children: Snippet<[props: Record<string, unknown>]>;
  }

  let { text, keys, side = "top", disabled, children }: Props = $props();
</script>

<Tooltip.Root {disabled}>
  <Tooltip.Trigger>
    {#snippet child({ props })}{@render children(props)}{/snippet}
  </Tooltip.Trigger>
  <Tooltip.Portal>
    <Tooltip.Content {side} sideOffset={6} class="popover row small" style="min-width: 0; padding: 4px 8px">
      {text}
      {#if keys}<kbd>{keys}</kbd>{/if}
    </Tooltip.Content>
  </Tooltip.Portal>
</Tooltip.Root>
