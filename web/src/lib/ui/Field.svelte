<!-- @component A label, hint and error around one control, which finds them through `useField`. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { provideField } from "./field.ts";

  interface Props {
    label: string;
    hint?: string;
    error?: string;
    optional?: boolean;
    children: Snippet;
  }

  let { label, hint, error, optional, children }: Props = $props();
  const id = $props.id();

  provideField(() => ({
    id,
    "aria-describedby": error || hint ? `${id}-note` : undefined,
    "aria-invalid": error ? true : undefined,
  }));
</script>

<div class="field">
  <div class="row small">
    <label for={id}>{label}</label>
    {#if optional}<span class="muted">Optional</span>{/if}
  </div>
  {@render children()}
  {#if error || hint}<p id="{id}-note" class={["small", error ? "error" : "muted"]}>{error || hint}</p>{/if}
</div>

<style>
  .field {
    display: flex;
    flex-direction: column;
    gap: 5px;
    min-width: 0;
  }
  label {
    font-weight: 500;
  }
  .error {
    color: var(--danger);
  }
</style>
