<script lang="ts">
  import { goto } from "$app/navigation";
  import { page } from "$app/state";
  import NewPassword from "#lib/account/NewPassword.svelte";
  import { ApiError } from "#lib/api/client.ts";
  import { auth } from "#lib/session.ts";
  import Door from "#lib/shell/Door.svelte";
  import { Button, Form, toast } from "#lib/ui/index.ts";

  let newPassword = $state("");

  async function reset() {
    await auth("reset-password", { newPassword, token: page.url.searchParams.get("token") ?? "" }).catch((error) => {
      const stale = error instanceof ApiError && error.code === "invalid_token";
      throw stale ? new Error("This link has expired or has been used. Ask for a new one.") : error;
    });
    toast.success("Your password is changed. Sign in with it.");
    await goto("/sign-in", { replace: true });
  }
</script>

<Door title="Choose a new password" message="You will be signed out everywhere.">
  <Form onsubmit={reset}>
    <NewPassword bind:value={newPassword} />
    {#snippet actions(busy)}<Button type="submit" variant="primary" {busy}>Set password</Button>{/snippet}
  </Form>
  {#snippet footer()}<a href="/recover">Ask for a new link</a>{/snippet}
</Door>
