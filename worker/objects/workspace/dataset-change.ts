import { MAX_FIELDS } from "../../fields/infer.ts";
import type { Author } from "../../pipeline/protocol.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { totalsOf, type DatasetFile } from "../../storage/datasets/dataset-file.ts";
import { newId } from "../../storage/ids.ts";
import type { DatasetHistory } from "./dataset-history.ts";

const MAX_DATASETS = 1000;
const MAX_FILES = 10_000;
/** A row of SQLite holds 2 MB. */
const MAX_SCHEMA_CHARS = 600_000;

export interface Change {
  /** Each goes last, or where the file that it `replaces` was. */
  add?: (DatasetFile & { replaces?: string })[];
  /** Ids of files. */
  remove?: string[];
  /** Removes every file that the dataset had. */
  replace?: boolean;
  /** Has each added file replace any of the same name. */
  byName?: boolean;
  /** The id of the version that the change was worked out from, or null for none. If another is current: 409. */
  base?: string | null;
  once?: { run: string; node: string };
  /** In words, for the list of versions. */
  change: string;
  author?: Author;
}

const quota = (message: string) => new Refusal(413, "dataset_quota", message);

/** Writes the next version. Call it within a transaction: it refuses after it has begun. */
export function applyChange(
  history: DatasetHistory,
  name: string,
  { add = [], remove = [], replace, byName, base, change, author }: Change,
): void {
  const before = history.current(name);
  if (base !== undefined && base !== (before?.id ?? null)) {
    throw new Refusal(409, "conflict", `\`${name}\` was changed in the meantime. Try again.`);
  }
  if (!before && history.allCurrent().length >= MAX_DATASETS)
    throw quota(`A workspace holds at most ${MAX_DATASETS} datasets.`);
  const now = Date.now();
  const place = { dataset: before?.dataset ?? newId("ds"), version: (before?.version ?? 0) + 1 };
  const { dataset, version } = place;
  let onlyAdds = !replace && remove.length === 0 && !add.some(({ replaces }) => replaces);
  if (replace) history.close(dataset, version);
  for (const id of remove) history.close(dataset, version, id);
  for (const [i, { replaces, ...file }] of add.entries()) {
    const old = replaces ?? (byName ? history.files(place, file.name)[0]?.id : undefined);
    const position = old === undefined ? undefined : history.close(dataset, version, old);
    // Another change has taken the file's place meanwhile, so adding this one would double its rows.
    if (replaces !== undefined && position === undefined) continue;
    history.open(dataset, version, file, position ?? version * MAX_FILES + i);
    onlyAdds &&= position === undefined;
  }
  const totals = onlyAdds ? totalsOf(add, before) : totalsOf(history.files(place));
  if (totals.files > MAX_FILES) throw quota(`A dataset holds at most ${MAX_FILES.toLocaleString("en")} files.`);
  if (totals.fields.length > MAX_FIELDS || JSON.stringify(totals.fields).length > MAX_SCHEMA_CHARS) {
    throw quota(
      `The dataset would have more than ${MAX_FIELDS.toLocaleString("en")} fields, or their names are too long.`,
    );
  }
  if (before) history.retire(before, now);
  history.insert({
    id: newId("dv"),
    name,
    ...place,
    ...totals,
    change,
    author: author ?? null,
    createdAt: before?.createdAt ?? now,
    updatedAt: now,
    replacedAt: null,
  });
}
