<script lang="ts">
  import { refreshAll } from "$app/navigation";
  import { Button, Form, Input, toast } from "../ui/index.ts";

  let { name, disabled, save }: { name: string; disabled?: boolean; save: (name: string) => Promise<unknown> } =
    $props();
  let typed = $derived(name);

  async function submit() {
    await save(typed.trim());
    await refreshAll();
    toast.success("The name is saved.");
  }
</script>

<Form onsubmit={submit}>
  <div class="row">
    <Input aria-label="Name" required maxlength={100} {disabled} bind:value={typed} />
    {#if !disabled}<Button type="submit" disabled={typed === name}>Save</Button>{/if}
  </div>
</Form>

<style>
  div {
    max-width: 400px;
  }
</style>
