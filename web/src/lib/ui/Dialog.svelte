<!-- @component A modal dialog. Either bind `open`, or mount it in an `{#if}` and give `onclose`. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { Dialog } from "bits-ui";
  import type { Snippet } from "svelte";
  import Button from "./Button.svelte";

  interface Props {
    open?: boolean;
    title: string;
    description?: string;
    /** `side` is a full-height sheet on the right. */
    size?: "sm" | "md" | "lg" | "side";
    /** A click beside it does not close it, since that would lose something. */
    firm?: boolean;
    onclose?: () => void;
    children?: Snippet;
    footer?: Snippet;
  }

  let { open = $bindable(true), title, description, size = "sm", firm, onclose, children, footer }: Props = $props();
</script>

<Dialog.Root bind:open onOpenChange={(now) => now || onclose?.()}>
  <Dialog.Portal>
    <Dialog.Overlay>
      {#snippet child({ props })}<div {...props} class="scrim"></div>{/snippet}
    </Dialog.Overlay>
    <Dialog.Content interactOutsideBehavior={firm ? "ignore" : "close"}>
      {#snippet child({ props })}
        <div {...props} class={["dialog", size]}>
          <div class="head">
            <Dialog.Title level={2}>{title}</Dialog.Title>
            {#if description}<Dialog.Description class="muted">{description}</Dialog.Description>{/if}
          </div>
          <div class="body stack">{@render children?.()}</div>
          {#if footer}<div class="foot row wrap">{@render footer()}</div>{/if}
          <!-- Last, so that focus starts in the content. -->
          <div class="close">
            <Dialog.Close>
              {#snippet child({ props })}<Button
                  {...props}
                  variant="ghost"
                  size="sm"
                  icon={X}
                  label="Close"
                />{/snippet}
            </Dialog.Close>
          </div>
        </div>
      {/snippet}
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .scrim,
  .dialog {
    position: fixed;
    z-index: 50;
    animation: appear var(--quick);
  }
  .scrim {
    inset: 0;
    background: var(--scrim);
  }
  .dialog {
    inset: 10vh 0 auto;
    display: flex;
    flex-direction: column;
    width: min(var(--width, 440px), 100vw - 24px);
    max-height: 84vh;
    margin: 0 auto;
    border: 1px solid var(--border);
    border-radius: 12px;
    outline: none;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  .md {
    --width: 580px;
  }
  .lg {
    --width: 880px;
  }
  .side {
    --width: 620px;
    inset: 8px 8px 8px auto;
    max-height: none;
  }
  .head {
    display: grid;
    gap: 4px;
    padding: 18px 48px 10px 20px;
    overflow-wrap: anywhere;
  }
  .head :global([data-dialog-title]) {
    font-size: var(--text-lg);
    font-weight: 600;
  }
  .body {
    flex: 1;
    padding: 6px 20px 20px;
    overflow-y: auto;
  }
  .body:not(:has(> :global(:not(:empty)))) {
    padding: 4px;
  }
  .foot {
    justify-content: flex-end;
    padding: 12px 20px;
    border-top: 1px solid var(--border);
  }
  .close {
    position: absolute;
    top: 16px;
    right: 14px;
  }
</style>
