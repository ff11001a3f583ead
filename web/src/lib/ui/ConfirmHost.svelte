<script lang="ts">
  import { asking } from "./confirm.svelte.ts";
  import Field from "./Field.svelte";
  import FormDialog from "./FormDialog.svelte";
  import Input from "./Input.svelte";

  let typed = $derived(asking.current ? "" : undefined);
</script>

{#each asking.current ? [asking.current] : [] as question (question)}
  <FormDialog
    title={question.title}
    description={question.message}
    action={question.action}
    dismiss={question.dismiss}
    danger={question.danger}
    disabled={question.typed !== undefined && typed !== question.typed}
    onclose={() => question.answer(false)}
    onsubmit={async () => {
      await question.run?.();
      question.answer(true);
    }}
  >
    {#if question.typed !== undefined}
      <Field label="Type “{question.typed}” to confirm"><Input bind:value={typed} /></Field>
    {/if}
  </FormDialog>
{/each}
