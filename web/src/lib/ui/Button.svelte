<!-- @component A button, or with `href` a link that looks like one. It is busy while a promise from `onclick` is pending, and shows its failure. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import Spinner from "./Spinner.svelte";
  import { attempt } from "./toast.ts";
  import type { Icon } from "./types.ts";

  interface Props extends Omit<HTMLButtonAttributes, "onclick"> {
    variant?: "primary" | "secondary" | "ghost" | "danger";
    size?: "sm" | "md";
    icon?: Icon;
    /** The name of a button that shows only an icon. */
    label?: string;
    busy?: boolean;
    href?: string;
    download?: boolean | string;
    onclick?: (event: MouseEvent & { currentTarget: HTMLButtonElement }) => unknown;
  }

  let {
    variant = "secondary",
    size = "md",
    icon: Glyph,
    label,
    busy,
    href,
    download,
    onclick,
    children,
    ...rest
  }: Props = $props();

  let pending = $state(false);
  const working = $derived(busy || pending);

  async function click(event: MouseEvent & { currentTarget: HTMLButtonElement }) {
    if (working) return event.preventDefault();
    const result = onclick?.(event);
    if (!(result instanceof Promise)) return;
    pending = true;
    await attempt(() => result);
    pending = false;
  }
</script>

<svelte:element
  this={href ? "a" : "button"}
  type={href ? undefined : "button"}
  aria-label={label}
  title={label}
  aria-busy={working || undefined}
  {...{ ...rest, href, download: download === true ? "" : download || undefined, onclick: click }}
  class={["button", variant, size, !children && "square", rest.class]}
>
  {#if working}<Spinner />{:else if Glyph}<Glyph size={size === "sm" ? 13 : 15} />{/if}
  {@render children?.()}
</svelte:element>

<style>
  .button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control);
    padding: 0 11px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
    white-space: nowrap;
    user-select: none;
    transition: background var(--quick);
  }
  .sm {
    height: var(--control-sm);
    padding: 0 8px;
    font-size: var(--text-sm);
  }
  .square {
    aspect-ratio: 1;
    padding: 0;
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
  }
  .secondary,
  .danger {
    border-color: var(--border-strong);
    background: var(--raised);
    box-shadow: var(--shadow-sm);
  }
  .ghost {
    color: var(--text-muted);
  }
  .danger {
    color: var(--danger);
  }
  .button:disabled {
    opacity: 0.5;
    cursor: default;
  }
  .primary:hover:not(:disabled) {
    background: var(--accent-hover);
  }
  :is(.secondary, .ghost):is(:hover:not(:disabled), [aria-expanded="true"]) {
    background: var(--hover);
    color: var(--text);
  }
  .danger:hover:not(:disabled) {
    background: var(--danger-soft);
  }
  .button[aria-pressed="true"]:not(:disabled) {
    border-color: color-mix(in srgb, var(--accent) 45%, transparent);
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
