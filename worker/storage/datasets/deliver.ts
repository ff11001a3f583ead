import type { Schema } from "../../fields/types.ts";
import type { Row } from "../../fields/values.ts";
import type { Batch, Table } from "../../formats/contract.ts";
import { MIB } from "../../formats/limits.ts";
import { batchesOf } from "../../formats/lines.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import type { Change } from "../../objects/workspace/dataset-change.ts";
import type { Author } from "../../pipeline/protocol.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { Bucket } from "../bucket.ts";
import type { DatasetFile } from "./dataset-file.ts";
import { Draft, type About } from "./draft.ts";
import { tableOf } from "./read.ts";
import { Upsert } from "./upsert.ts";

export const MODES = ["replace", "append", "upsert"] as const;

const DONE = { replace: "Replaced by", append: "Appended", upsert: "Upserted" };

/** Rows on their way into a dataset. */
export interface Delivery {
  dataset: string;
  mode: (typeof MODES)[number];
  /** For `upsert`: the field that tells rows apart. */
  key?: string;
  /** Each call starts again from the first row. */
  batches(): AsyncIterable<Batch> | Iterable<Batch>;
  /** The fields that the dataset gets even if no row has them. */
  fields?: Schema;
  /** Where the rows came from, as the dataset's list of files shows it. */
  from: string;
  author?: Author;
  /** Makes it happen once, however often it is tried. */
  once?: { run: string; node: string };
  /** A later delivery of the same `from` may take the place of these rows, so they stay a file of their own. */
  provisional?: boolean;
}

const MOST_TRIES = 25;
/** Once a dataset has this many files, new rows join the last one while it is small. */
const MANY_FILES = 100;
const SMALL_BYTES = MIB;
const JOINED = "Appended rows";

type Place = [env: Env, workspace: string];

async function* rowsIn([env, workspace]: Place, file: DatasetFile, keep = (_row: Row) => true): AsyncIterable<Batch> {
  for await (const rows of batchesOf(tableOf(new Bucket(env, workspace), file))) yield { rows: rows.filter(keep) };
}

const write = (place: Place, about: About, ...sources: ReturnType<Delivery["batches"]>[]): Promise<DatasetFile> =>
  Draft.write(...place, async (draft) => {
    for (const batches of sources) for await (const batch of batches) await draft.add(batch);
    return { ...about, fields: draft.writer.rows === 0 ? about.fields : undefined };
  });

const takesMore = (last: DatasetFile, files: number): boolean =>
  files >= MANY_FILES && !last.format && !last.provisional && last.bytes <= SMALL_BYTES;

/** Rewrites only the files that lose a row. */
async function upsertInto(place: Place, { dataset, key, batches, from, fields }: Delivery): Promise<Partial<Change>> {
  const upsert = await Upsert.of(key, batches());
  const { base, files } = await workspaceOf(...place).datasets.contents(dataset);
  const [add, remove]: [NonNullable<Change["add"]>, string[]] = [[], []];
  const tail = files.slice(-1).find((last) => takesMore(last, files.length));
  const staying = (file: DatasetFile) => rowsIn(place, file, (row) => !upsert.replaces(row));
  for (const file of files.filter((each) => each !== tail)) {
    let replaced = 0;
    for await (const { rows } of rowsIn(place, file, (row) => upsert.replaces(row))) replaced += rows.length;
    if (replaced === file.rows) remove.push(file.id);
    else if (replaced > 0)
      add.push({
        ...(await write(place, file, staying(file))),
        replaces: file.id,
      });
  }
  const fresh = upsert.latest(batches());
  add.push(
    tail
      ? { ...(await write(place, { name: "Upserted rows", fields }, staying(tail), fresh)), replaces: tail.id }
      : await write(place, { name: from, fields }, fresh),
  );
  return { base, remove, add };
}

async function changeFor(place: Place, delivery: Delivery, firstTry: boolean): Promise<Partial<Change>> {
  const { dataset, mode, batches, from, fields, provisional } = delivery;
  if (mode === "upsert") return upsertInto(place, delivery);
  const tail =
    mode === "append" && firstTry && !provisional ? await workspaceOf(...place).datasets.tail(dataset) : undefined;
  if (!tail || !takesMore(tail.file, tail.files)) {
    return {
      add: [await write(place, { name: from, fields, provisional }, batches())],
      replace: mode === "replace",
      byName: delivery.once !== undefined,
    };
  }
  const joined = await write(place, { name: JOINED, fields }, rowsIn(place, tail.file), batches());
  return { base: tail.base, add: [{ ...joined, replaces: tail.file.id }] };
}

/** Starts again if another change to the dataset comes between. */
export async function deliver(env: Env, workspace: string, delivery: Delivery): Promise<void> {
  const { dataset, from, author, once } = delivery;
  const { datasets } = workspaceOf(env, workspace);
  if (once && (await datasets.delivered(once))) return;
  for (let tries = 1; ; tries++) {
    const change = await changeFor([env, workspace], delivery, tries === 1);
    try {
      return void (await datasets.commit(dataset, {
        ...change,
        change: `${DONE[delivery.mode]} ${from}`,
        author,
        once,
      }));
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 409 || tries === MOST_TRIES) throw error;
      await scheduler.wait(Math.random() * 50 * tries);
    }
  }
}

export interface Output extends Pick<Delivery, "dataset" | "mode" | "key"> {
  node: string;
  table: Table;
  /** Asked once the rows are written, before the dataset takes them. */
  assertWanted(): Promise<void>;
}

export interface DeliveringRun {
  id: string;
  author: Author;
  rows: { failed: number };
  /** For a retry: the run that its line of retries began with. What it appends replaces what they did. */
  first?: string;
}

/** Refuses a second go where the rows of the first have joined others' in one file, and so cannot be replaced. */
async function assertReplaceable(place: Place, dataset: string, earlier: { run: string; node: string }): Promise<void> {
  const { datasets } = workspaceOf(...place);
  if (!(await datasets.delivered(earlier))) return;
  const names = new Set((await datasets.contents(dataset)).files.map(({ name }) => name));
  if (names.has(`${earlier.node} of ${earlier.run}`) || !names.has(JOINED)) return;
  const message = `What the earlier run appended to \`${dataset}\` can no longer be replaced, so nothing was added. Use \`upsert\` with a key, or start a new run to append again.`;
  throw new Refusal(422, "already_appended", message);
}

/** Puts an output's rows into its dataset, exactly once for the run. Throws a `Refusal` for what a user must mend. */
export async function deliverOutput(
  env: Env,
  workspace: string,
  run: DeliveringRun,
  { node, table, assertWanted, ...target }: Output,
): Promise<void> {
  const { id, author, first = id } = run;
  if (first !== id && target.mode === "append")
    await assertReplaceable([env, workspace], target.dataset, { run: first, node });
  async function* batches() {
    for await (const rows of batchesOf(table)) yield { rows };
    await assertWanted();
  }
  await deliver(env, workspace, {
    ...target,
    batches,
    fields: table.fields,
    from: `${node} of ${first}`,
    author,
    once: { run: id, node },
    provisional: run.rows.failed > 0 || first !== id,
  });
}
