<script lang="ts">
  import { auth } from "#lib/session.ts";
  import Door from "#lib/shell/Door.svelte";
  import { Button, Field, Form, Input } from "#lib/ui/index.ts";

  let { data } = $props();
  let email = $state("");
  let sent = $state(false);

  async function send() {
    await auth("request-password-reset", { email });
    sent = true;
  }
</script>

{#snippet footer()}<a href="/sign-in">Back to sign-in</a>{/snippet}

{#if !data.options.email}
  <Door
    title="Ask for a reset link"
    message="This server sends no email. Whoever runs it can make you a link for choosing a new password."
    {footer}
  />
{:else if sent}
  <Door
    title="Check your email"
    message="If {email} has an account, a link is on its way. It lasts an hour."
    {footer}
  />
{:else}
  <Door title="Reset your password" message="You will get a link for choosing a new one." {footer}>
    <Form onsubmit={send}>
      <Field label="Email"><Input type="email" autocomplete="email" required autofocus bind:value={email} /></Field>
      {#snippet actions(busy)}<Button type="submit" variant="primary" {busy}>Send link</Button>{/snippet}
    </Form>
  </Door>
{/if}
