<script lang="ts">
  import "@fontsource-variable/inter";
  import "../styles/tokens.css";
  import "../styles/base.css";
  import "../styles/shared.css";
  import { Tooltip } from "bits-ui";
  import { Toaster } from "svelte-sonner";
  import { theme } from "#lib/theme.svelte.ts";
  import ConfirmHost from "#lib/ui/ConfirmHost.svelte";

  let { children } = $props();

  $effect.pre(() => {
    document.documentElement.dataset.theme = theme.current;
  });
</script>

<Tooltip.Provider delayDuration={400}>{@render children()}</Tooltip.Provider>
<ConfirmHost />
<Toaster
  position="bottom-center"
  theme={theme.current}
  style="font-family: var(--font); --normal-bg: var(--raised); --normal-text: var(--text); --normal-border: var(--border-strong)"
/>
