<script lang="ts">
  import { page } from "$app/state";
  import GitHubButton from "#lib/account/GitHubButton.svelte";
  import { nextIn } from "#lib/account/next.ts";
  import { auth } from "#lib/session.ts";
  import Door from "#lib/shell/Door.svelte";
  import { Button, Field, Form, Input, Notice } from "#lib/ui/index.ts";

  let { data } = $props();
  let credentials = $state({ email: "", password: "" });

  /** By the code that a failed GitHub sign-in comes back with. The address's own text is never shown. */
  const FAILURES = new Map([
    ["email_not_verified", "Verify your address on GitHub first."],
    ["sign_up_closed", "Sign-up is closed here. Ask a workspace's owner for an invitation."],
    [
      "account_not_linked",
      "That address has an account with a password. Sign in with it, and confirm your address in the account settings.",
    ],
  ]);
  const failure = $derived(page.url.searchParams.get("error"));

  async function signIn() {
    await auth("sign-in/email", credentials);
    // A full navigation, since the Worker itself serves some pages, such as OAuth consent.
    location.assign(nextIn(location));
  }
</script>

<Door title="Sign in to Sluice">
  {#if failure}<Notice tone="danger">{FAILURES.get(failure) ?? "That sign-in did not work. Try again."}</Notice>{/if}
  <Form onsubmit={signIn}>
    <Field label="Email">
      <Input type="email" autocomplete="email" required autofocus bind:value={credentials.email} />
    </Field>
    <Field label="Password">
      <Input type="password" autocomplete="current-password" required bind:value={credentials.password} />
    </Field>
    {#snippet actions(busy)}<Button type="submit" variant="primary" {busy}>Sign in</Button>{/snippet}
  </Form>
  {#if data.options.github}<GitHubButton />{/if}
  {#snippet footer()}
    {#if data.options.signUp}<a href="/sign-up{page.url.search}">Create an account</a> ·{/if}
    <a href="/recover">Forgot your password?</a>
  {/snippet}
</Door>
