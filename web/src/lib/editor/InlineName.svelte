<!-- @component Text that is edited where it stands. Enter or leaving commits it, and a refusal keeps what was typed. -->
<script lang="ts">
  import { attempt } from "#lib/ui/toast.ts";

  interface Props {
    value: string;
    label: string;
    placeholder?: string;
    maxlength: number;
    disabled: boolean;
    /** Gives false, or throws, if the text was refused. */
    oncommit: (text: string) => Promise<boolean>;
  }

  let { value, label, oncommit, ...rest }: Props = $props();

  let typed = $state<string>();
  let refused = $state(false);

  async function commit() {
    const text = typed?.trim();
    if (text === undefined) return;
    const unchanged = text === value || (text === "" && !rest.placeholder);
    let accepted = unchanged;
    if (!unchanged) await attempt(async () => (accepted = await oncommit(text)));
    refused = !accepted;
    if (!refused && typed?.trim() === text) typed = undefined;
  }

  function onkeydown({ key, isComposing, currentTarget }: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (key === "Escape") [typed, refused] = [undefined, false];
    if (key === "Escape" || (key === "Enter" && !isComposing)) currentTarget.blur();
  }
</script>

<input
  {...rest}
  aria-label={label}
  aria-invalid={refused}
  autocomplete="off"
  spellcheck="false"
  bind:value={() => typed ?? value, (text) => (typed = text)}
  onblur={commit}
  {onkeydown}
/>

<style>
  input {
    min-width: 40px;
    max-width: 100%;
    height: 26px;
    padding: 0 5px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    outline: none;
    background: none;
    field-sizing: content;
    text-overflow: ellipsis;
  }
  input:enabled:hover {
    background: var(--hover);
  }
  input:enabled:focus {
    border-color: var(--accent);
    background: var(--surface);
  }
  input[aria-invalid="true"] {
    border-color: var(--danger);
  }
</style>
