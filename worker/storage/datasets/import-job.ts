import type { Settings } from "../../formats/settings.ts";
import type { Author } from "../../pipeline/protocol.ts";

export const IMPORT_STATUSES = ["uploading", "reading", "succeeded", "failed", "cancelled"] as const;

/** One large file on its way into a dataset. */
export interface ImportJob {
  id: string;
  dataset: string;
  filename: string;
  settings: Settings;
  url?: string;
  /** Adds the file to the dataset, rather than replacing the dataset's files. */
  add: boolean;
  author: Author;
  /** The id that the dataset's file will have. */
  file: string;
  status: (typeof IMPORT_STATUSES)[number];
  /** For a URL, what has been downloaded so far. */
  size: number;
  partSize: number;
  /** From 0 to 1, of the reading. */
  progress: number;
  rows: number;
  notes: string[];
  failed?: { name: string; message: string }[];
  error?: { code: string; message: string };
  createdAt: number;
}

export const folderOf = (job: string): string => `imports/${job}`;
