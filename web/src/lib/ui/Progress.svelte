<script lang="ts">
  import { Progress } from "bits-ui";
  import type { Tone } from "./types.ts";

  /** `value` is from 0 to 1, or absent while it is not known. */
  let { value, label, tone = "accent" }: { value?: number; label: string; tone?: Tone } = $props();

  const percent = $derived(value === undefined ? null : Math.min(100, Math.round(value * 100)));
</script>

<Progress.Root value={percent} aria-label={label}>
  {#snippet child({ props })}
    <div {...props} class="track" data-tone={tone}>
      <div class={["bar", percent === null && "unknown"]} style:width="{percent ?? 30}%"></div>
    </div>
  {/snippet}
</Progress.Root>

<style>
  .track {
    width: 100%;
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--active);
  }
  .bar {
    height: 100%;
    border-radius: 2px;
    background: var(--tone);
    transition: width 300ms ease-out;
  }
  .unknown {
    animation: sweep 1.3s ease-in-out infinite;
  }
  @keyframes sweep {
    from {
      translate: -100%;
    }
    to {
      translate: 340%;
    }
  }
</style>
