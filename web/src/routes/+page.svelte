<script lang="ts">
  import { createWorkspace, signOut } from "#lib/session.ts";
  import Door from "#lib/shell/Door.svelte";
  import { Button, Field, Form, Input } from "#lib/ui/index.ts";

  let name = $state("");
</script>

<Door title="Make a workspace" message="You are not a member of any. Make one, or open an invitation's link.">
  <Form onsubmit={() => createWorkspace(name)}>
    <Field label="Name"><Input required autofocus bind:value={name} /></Field>
    {#snippet actions(busy)}<Button type="submit" variant="primary" {busy}>Create workspace</Button>{/snippet}
  </Form>
  {#snippet footer()}<button class="link" onclick={signOut}>Sign out</button>{/snippet}
</Door>
