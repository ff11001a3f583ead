<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import SearchX from "@lucide/svelte/icons/search-x";
  import { signInPath } from "../account/next.ts";
  import { ApiError, messageOf } from "../api/client.ts";
  import Button from "./Button.svelte";
  import EmptyState from "./EmptyState.svelte";

  let { error, retry }: { error: unknown; retry?: () => unknown } = $props();
</script>

{#if error instanceof ApiError && error.status === 404}
  <EmptyState icon={SearchX} title="Not found" message={error.message} />
{:else if error instanceof ApiError && error.status === 401}
  <EmptyState icon={CircleAlert} title="You are signed out" message="Sign in again to go on where you were.">
    <Button variant="primary" href={signInPath(location.pathname)}>Sign in</Button>
  </EmptyState>
{:else if error instanceof ApiError && error.status === 403}
  <EmptyState icon={CircleAlert} title="Not allowed" message={error.message} />
{:else}
  <EmptyState icon={CircleAlert} tone="danger" title="This could not be loaded" message={messageOf(error)}>
    {#if retry}<Button onclick={() => retry()}>Try again</Button>{/if}
  </EmptyState>
{/if}
