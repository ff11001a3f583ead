<script lang="ts">
  import { goto } from "$app/navigation";
  import { page } from "$app/state";
  import { signInPath } from "#lib/account/next.ts";
  import SignUpForm from "#lib/account/SignUpForm.svelte";
  import { api } from "#lib/api/client.ts";
  import { ROLE_HINTS } from "#lib/settings/roles.ts";
  import Door from "#lib/shell/Door.svelte";
  import { Button, Form } from "#lib/ui/index.ts";

  let { data } = $props();
  const { name, role } = $derived(data.invitation);

  async function accept() {
    const { id } = await api("POST /api/invitations/:token/accept", { token: data.token });
    await goto(`/w/${id}`, { replace: true });
  }

  /** Signing up has accepted the invitation. A new account owns only its personal workspace, which is listed first. */
  async function enter() {
    const { items } = await api("GET /api/workspaces", {});
    await goto(`/w/${items.findLast((it) => it.name === name && it.role === role)?.id ?? items[0]?.id}`, {
      replace: true,
    });
  }
</script>

<Door
  title="Join {name}"
  message="You are invited as {role === 'viewer' ? 'a' : 'an'} {role}, who {ROLE_HINTS[role].toLowerCase()}."
>
  {#if data.user}
    <Form onsubmit={accept}>
      {#snippet actions(busy)}<Button type="submit" variant="primary" {busy}>Accept invitation</Button>{/snippet}
    </Form>
  {:else}
    <SignUpForm invitation={data.token} ondone={enter} />
  {/if}
  {#snippet footer()}
    {data.user ? `Signed in as ${data.user.email}.` : "Have an account?"}
    <a href={signInPath(page.url.pathname)}>{data.user ? "Use another account" : "Sign in"}</a>
  {/snippet}
</Door>
