<!-- @component One click for JSONL, and a menu for the other formats. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import Download from "@lucide/svelte/icons/download";
  import { Button, Menu } from "../ui/index.ts";

  const FORMATS = [
    { options: { format: "jsonl" }, label: "JSONL", hint: "A row a line" },
    { options: { format: "csv" }, label: "CSV", hint: "For spreadsheets" },
    { options: { format: "csv", verbatim: true }, label: "Raw CSV", hint: "For programs" },
    { options: { format: "parquet" }, label: "Parquet", hint: "Typed columns" },
    { options: { format: "zip" }, label: "Zip", hint: "With files and images" },
  ] as const;

  interface Props {
    url: (options: (typeof FORMATS)[number]["options"]) => string;
    /** What is downloaded, where there are several of these. */
    name?: string;
    size?: "sm" | "md";
    variant?: "primary" | "secondary";
  }

  let { url, name, ...look }: Props = $props();
</script>

<div class="split">
  <Button {...look} icon={Download} download href={url({ format: "jsonl" })} aria-label={name && `Download ${name}`}>
    Download
  </Button>
  <Menu items={FORMATS.map(({ options, ...item }) => ({ ...item, href: url(options), download: true }))}>
    {#snippet trigger(props)}<Button
        {...props}
        {...look}
        icon={ChevronDown}
        label="Other formats{name ? ` of ${name}` : ''}"
      />{/snippet}
  </Menu>
</div>

<style>
  .split {
    display: flex;
    flex: none;
  }
  .split > :global(a.button) {
    border-radius: var(--radius) 0 0 var(--radius);
  }
  .split > :global(button.button) {
    margin-left: -1px;
    border-radius: 0 var(--radius) var(--radius) 0;
  }
  .split > :global(button.primary) {
    border-left-color: color-mix(in srgb, var(--on-accent) 30%, transparent);
  }
</style>
