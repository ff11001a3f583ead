<script lang="ts">
  import { auth } from "../session.ts";
  import { Button, Field, Form, Input } from "../ui/index.ts";
  import NewPassword from "./NewPassword.svelte";

  let { invitation, ondone }: { invitation?: string; ondone: () => unknown } = $props();
  let account = $state({ name: "", email: "", password: "" });

  async function signUp() {
    await auth("sign-up/email", { ...account, invitation });
    await ondone();
  }
</script>

<Form onsubmit={signUp}>
  <Field label="Name"><Input autocomplete="name" required autofocus maxlength={100} bind:value={account.name} /></Field>
  <Field label="Email"><Input type="email" autocomplete="email" required bind:value={account.email} /></Field>
  <NewPassword label="Password" bind:value={account.password} />
  {#snippet actions(busy)}<Button type="submit" variant="primary" {busy}>Create account</Button>{/snippet}
</Form>
