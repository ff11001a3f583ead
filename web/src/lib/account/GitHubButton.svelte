<script lang="ts">
  import { auth } from "../session.ts";
  import { Button } from "../ui/index.ts";
  import { nextIn } from "./next.ts";

  async function start() {
    const { url } = await auth<{ url: string }>("sign-in/social", {
      provider: "github",
      callbackURL: nextIn(location),
    });
    location.assign(url);
  }
</script>

<Button onclick={start}>Continue with GitHub</Button>
