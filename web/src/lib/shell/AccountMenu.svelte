<script lang="ts">
  import LogOut from "@lucide/svelte/icons/log-out";
  import Monitor from "@lucide/svelte/icons/monitor";
  import Moon from "@lucide/svelte/icons/moon";
  import Sun from "@lucide/svelte/icons/sun";
  import UserRound from "@lucide/svelte/icons/user-round";
  import { capitalise } from "../format.ts";
  import { pathTo, session, signOut } from "../session.ts";
  import { theme, THEMES } from "../theme.svelte.ts";
  import { Menu } from "../ui/index.ts";
  import Initial from "./Initial.svelte";

  const ICONS = { system: Monitor, light: Sun, dark: Moon };
</script>

<Menu
  align="start"
  items={[
    { label: "Account", icon: UserRound, href: pathTo("settings", "account") },
    "separator",
    ...THEMES.map((name) => ({
      label: `${capitalise(name)} theme`,
      icon: ICONS[name],
      checked: theme.current === name,
      onselect: () => (theme.current = name),
    })),
    "separator",
    { label: "Sign out", icon: LogOut, onselect: signOut },
  ]}
>
  {#snippet trigger(props)}
    <button {...props} class="entry" aria-label="Account: {session.user.name}">
      <Initial name={session.user.name} />
      <span class="label grow truncate">{session.user.name}</span>
    </button>
  {/snippet}
</Menu>
