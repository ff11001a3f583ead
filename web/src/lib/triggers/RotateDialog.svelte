<script lang="ts">
  import { Field, FormDialog, SecretDialog, Select } from "../ui/index.ts";

  let { rotate, onclose }: { rotate: (graceHours: number) => Promise<{ secret: string }>; onclose: () => void } =
    $props();

  const GRACES = [
    { value: "0", label: "Stops working now" },
    { value: "1", label: "Works for an hour more" },
    { value: "24", label: "Works for a day more" },
    { value: "168", label: "Works for a week more" },
  ];
  let grace = $state("24");
  let secret = $state<string>();

  async function submit() {
    ({ secret } = await rotate(Number(grace)));
    return false;
  }
</script>

{#if secret}
  <SecretDialog title="Copy the new secret" description="It is shown only now." values={{ Secret: secret }} {onclose} />
{:else}
  <FormDialog title="Rotate the secret" action="Rotate" onsubmit={submit} {onclose}>
    <Field label="The old secret"><Select options={GRACES} bind:value={grace} /></Field>
  </FormDialog>
{/if}
