<script lang="ts">
  import NewPassword from "#lib/account/NewPassword.svelte";
  import { api } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import { capitalise } from "#lib/format.ts";
  import { auth, session } from "#lib/session.ts";
  import NameForm from "#lib/settings/NameForm.svelte";
  import { theme, THEMES } from "#lib/theme.svelte.ts";
  import { Badge, Button, Field, Form, Input, Section, Select, toast } from "#lib/ui/index.ts";

  const options = new Query((signal) => api("GET /api/sign-in-options", {}, signal));
  let passwords = $state({ currentPassword: "", newPassword: "" });

  async function changePassword() {
    await auth("change-password", passwords);
    passwords = { currentPassword: "", newPassword: "" };
    toast.success("Your password is changed.");
  }

  async function verify() {
    await auth("send-verification-email", { email: session.user.email, callbackURL: location.pathname });
    toast.success(`A link is on its way to ${session.user.email}.`);
  }
</script>

<Section title="Your name" description="Others see it on the canvas and in history.">
  <NameForm name={session.user.name} save={(name) => auth("update-user", { name })} />
</Section>
<Section title="Email">
  <div class="row">
    {session.user.email}
    {#if session.user.emailVerified}<Badge tone="success">Confirmed</Badge>
    {:else if options.data?.email}<Button size="sm" onclick={verify}>Confirm by email</Button>{/if}
  </div>
</Section>
<Section title="Theme">
  <div class="half">
    <Select
      label="Theme"
      options={THEMES.map((value) => ({ value, label: capitalise(value) }))}
      bind:value={theme.current}
    />
  </div>
</Section>
<Section title="Password" description="Changing it signs you out everywhere else.">
  <div class="half">
    <Form onsubmit={changePassword}>
      <input hidden autocomplete="username" value={session.user.email} />
      <Field label="Current password">
        <Input type="password" autocomplete="current-password" required bind:value={passwords.currentPassword} />
      </Field>
      <NewPassword bind:value={passwords.newPassword} />
      {#snippet actions(busy)}<div><Button type="submit" {busy}>Change password</Button></div>{/snippet}
    </Form>
  </div>
</Section>

<style>
  .half {
    max-width: 400px;
  }
</style>
