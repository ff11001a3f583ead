import BookOpen from "@lucide/svelte/icons/book-open";
import CirclePlay from "@lucide/svelte/icons/circle-play";
import Cpu from "@lucide/svelte/icons/cpu";
import Database from "@lucide/svelte/icons/database";
import Settings from "@lucide/svelte/icons/settings";
import Workflow from "@lucide/svelte/icons/workflow";

export const SECTIONS = [
  { label: "Pipelines", icon: Workflow, path: "pipelines" },
  { label: "Runs", icon: CirclePlay, path: "runs" },
  { label: "Datasets", icon: Database, path: "datasets" },
  { label: "Recipes", icon: BookOpen, path: "recipes" },
  { label: "Model endpoints", icon: Cpu, path: "models" },
  { label: "Settings", icon: Settings, path: "settings" },
];

const SETTINGS = [
  { label: "Workspace", path: [] },
  { label: "Members", path: ["members"] },
  { label: "Agents", path: ["agents"] },
  { label: "API keys", path: ["keys"] },
  { label: "Usage", path: ["usage"] },
  { label: "Audit log", path: ["audit"], ownersOnly: true },
  { label: "Account", path: ["account"] },
];

export const settingsFor = (isOwner: boolean) => SETTINGS.filter(({ ownersOnly }) => isOwner || !ownersOnly);
