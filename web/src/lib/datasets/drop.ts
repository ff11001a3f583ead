import type { Attachment } from "svelte/attachments";
import { on } from "svelte/events";
import { attempt } from "../ui/index.ts";
import { Source } from "./upload.svelte.ts";

const byName = new Intl.Collator("en", { numeric: true });

/** In the order that a file manager shows, without hidden files. */
export const inFolderOrder = (sources: Source[]): Source[] =>
  sources.filter(({ name }) => !name.includes("/.")).toSorted((a, b) => byName.compare(a.name, b.name));

async function sourcesIn(entry: FileSystemEntry): Promise<Source[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [new Source(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const sources: Source[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return sources;
    sources.push(...(await Promise.all(batch.map(sourcesIn))).flat());
  }
}

function sourcesOf(item: DataTransferItem): Promise<Source[]> | Source[] {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return sourcesIn(entry);
  return file ? [new Source(file)] : [];
}

/** Takes files and folders that are dropped anywhere in the window, and gives the element `data-over` meanwhile. */
export const takeDrops =
  (ondrop: (sources: Source[]) => void): Attachment<HTMLElement> =>
  (element) => {
    const mark = (over: boolean) => element.toggleAttribute("data-over", over);
    const listeners = [
      on(window, "dragover", (event) => {
        if (mark(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
      }),
      on(window, "dragleave", ({ relatedTarget }) => relatedTarget ?? mark(false)),
      on(window, "drop", (event) => {
        mark(false);
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        const found = Promise.all([...event.dataTransfer.items].map(sourcesOf));
        void attempt(async () => ondrop(inFolderOrder((await found).flat())));
      }),
    ];
    return () => listeners.forEach((off) => off());
  };
