<!-- @component Turns something on or off at once. It moves when `checked` does, so a failure leaves it as it was. -->
<script lang="ts">
  import { attempt } from "./toast.ts";

  interface Props {
    checked: boolean;
    label: string;
    disabled?: boolean;
    onchange: (checked: boolean) => unknown;
  }

  let { checked, label, disabled, onchange }: Props = $props();
</script>

<button
  type="button"
  role="switch"
  aria-checked={checked}
  aria-label={label}
  {disabled}
  onclick={() => attempt(() => onchange(!checked))}
></button>

<style>
  button {
    display: flex;
    flex: none;
    width: 28px;
    padding: 2px;
    border-radius: 8px;
    background: var(--text-faint);
  }
  button::after {
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--surface);
    content: "";
    transition: translate var(--quick);
  }
  [aria-checked="true"] {
    background: var(--accent);
  }
  [aria-checked="true"]::after {
    translate: 12px;
  }
  :disabled {
    opacity: 0.5;
    cursor: default;
  }
</style>
