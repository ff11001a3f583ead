<script lang="ts">
  import { page } from "$app/state";
  import GitHubButton from "#lib/account/GitHubButton.svelte";
  import { nextIn } from "#lib/account/next.ts";
  import SignUpForm from "#lib/account/SignUpForm.svelte";
  import Door from "#lib/shell/Door.svelte";

  let { data } = $props();
</script>

{#snippet footer()}Have an account? <a href="/sign-in{page.url.search}">Sign in</a>{/snippet}

{#if data.options.signUp}
  <Door title="Create your account" message="Build LLM data pipelines with your team and your agents." {footer}>
    <SignUpForm ondone={() => location.assign(nextIn(location))} />
    {#if data.options.github}<GitHubButton />{/if}
  </Door>
{:else}
  <Door title="Sign-up is closed" message="Ask a workspace's owner for an invitation." {footer} />
{/if}
