<!-- @component A form that submits once at a time, and on failure shows why and keeps what was typed. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import ErrorNotice from "./ErrorNotice.svelte";

  interface Props {
    id?: string;
    busy?: boolean;
    onsubmit: () => unknown;
    children?: Snippet;
    /** The buttons, below the failure. */
    actions?: Snippet<[busy: boolean]>;
  }

  let { id, busy = $bindable(false), onsubmit, children, actions }: Props = $props();
  let error = $state.raw<unknown>();

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    error = undefined;
    try {
      await onsubmit();
    } catch (failure) {
      error = failure;
    }
    busy = false;
  }
</script>

<form {id} class="stack" onsubmit={submit}>
  {@render children?.()}{#if error}<div {@attach (element) => element.scrollIntoView({ block: "nearest" })}>
      <ErrorNotice {error} />
    </div>{/if}{@render actions?.(busy)}
</form>
