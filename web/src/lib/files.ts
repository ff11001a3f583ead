/** Hands the browser a file to save. */
export function saveFile(name: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** Opens the browser's file picker. Gives no files if it is cancelled. */
export const pickFiles = (options: {
  accept?: string;
  multiple?: boolean;
  webkitdirectory?: boolean;
}): Promise<File[]> =>
  new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", ...options });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
