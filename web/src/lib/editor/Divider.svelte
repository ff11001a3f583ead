<!-- @component The top or left edge of a panel, by which it is resized. -->
<script lang="ts">
  interface Props {
    size: number;
    edge: "top" | "left";
    label: string;
    min: number;
    max: number;
  }

  let { size = $bindable(), edge, label, min, max }: Props = $props();

  const STEPS: Record<string, number> = { ArrowUp: 24, ArrowLeft: 24, ArrowDown: -24, ArrowRight: -24 };
  let start: { at: number; size: number } | undefined;

  const along = ({ clientX, clientY }: PointerEvent) => (edge === "top" ? clientY : clientX);
  const resize = (wanted: number) => (size = Math.round(Math.max(min, Math.min(max, wanted))));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class={edge}
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation={edge === "top" ? "horizontal" : "vertical"}
  aria-valuenow={size}
  aria-valuemin={min}
  aria-valuemax={max}
  onpointerdown={(event) => {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    start = { at: along(event), size: Math.min(size, max) };
  }}
  onpointermove={(event) => start && resize(start.size + start.at - along(event))}
  onlostpointercapture={() => (start = undefined)}
  onkeydown={({ key }) => resize(size + (STEPS[key] ?? 0))}
></div>

<style>
  div {
    position: absolute;
    z-index: 6;
    border: 2px solid transparent;
    outline: none;
    background-clip: padding-box;
    touch-action: none;
    transition: background-color var(--quick);
  }
  div:is(:hover, :focus-visible) {
    background-color: var(--accent);
  }
  .top {
    inset: -4px 0 auto;
    height: 6px;
    cursor: row-resize;
  }
  .left {
    inset: 0 auto 0 -4px;
    width: 6px;
    cursor: col-resize;
  }
</style>
