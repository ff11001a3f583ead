<!-- @component Asks for a name, to make or rename something. -->
<script lang="ts">
  import Field from "./Field.svelte";
  import FormDialog from "./FormDialog.svelte";
  import Input from "./Input.svelte";

  interface Props {
    title: string;
    description?: string;
    action: string;
    name?: string;
    onsubmit: (name: string) => unknown;
    onclose: () => void;
  }

  let { name = "", onsubmit, ...dialog }: Props = $props();
</script>

<FormDialog {...dialog} onsubmit={() => onsubmit(name.trim())}>
  <Field label="Name"><Input bind:value={name} required onfocus={(event) => event.currentTarget.select()} /></Field>
</FormDialog>
