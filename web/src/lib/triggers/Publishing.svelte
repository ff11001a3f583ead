<script lang="ts">
  import { api } from "../api/client.ts";
  import { session } from "../session.ts";
  import { Badge, Button, confirm, Form, Time } from "../ui/index.ts";
  import type { PartProps } from "./types.ts";

  let { at, triggers, reload }: PartProps = $props();
  const { published, changed, draft } = $derived(triggers);

  const publish = () => api("POST W/pipelines/:pipeline/publish", at).then(reload);

  const withdraw = () =>
    confirm({
      title: "Withdraw the published version?",
      message: "No webhook or schedule starts a run until you publish again.",
      action: "Withdraw",
      danger: true,
      run: () => api("DELETE W/pipelines/:pipeline/publish", at).then(reload),
    });
</script>

<section class="card" aria-label="Published version">
  <Form onsubmit={publish}>
    <div>
      <div class="row wrap">
        <h2 class="grow">{published ? `Version ${published.version} is published` : "Not published"}</h2>
        {#if published}<Badge tone={changed ? "warning" : "success"}>
            {changed ? "Draft differs" : "Up to date"}
          </Badge>{/if}
      </div>
      <p class="muted">
        {#if published}By {published.by}, <Time at={published.at} />.{/if}
        Triggers run the published version, so a half-made edit never runs.
      </p>
    </div>
    {#snippet actions(busy)}
      {#if session.canEdit}
        <div class="row">
          {#if changed || !published}<Button type="submit" variant="primary" {busy}>
              Publish version {draft}
            </Button>{/if}
          {#if published}<Button onclick={() => void withdraw()}>Withdraw</Button>{/if}
        </div>
      {/if}
    {/snippet}
  </Form>
</section>

<style>
  section {
    padding: 14px;
  }
  p {
    margin-top: 2px;
  }
</style>
