<script lang="ts">
  import { Field, Input } from "../ui/index.ts";

  let { value = $bindable(), label = "New password" }: { value: string; label?: string } = $props();
</script>

<Field {label} hint="At least 8 characters.">
  <Input type="password" autocomplete="new-password" required minlength={8} maxlength={128} bind:value />
</Field>
