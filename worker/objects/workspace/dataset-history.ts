import { and, desc, eq, gt, gte, isNotNull, isNull, lt, lte, notExists, or, sql } from "drizzle-orm";
import type { DatasetFile } from "../../storage/datasets/dataset-file.ts";
import {
  datasetFiles as files,
  datasetPins as pins,
  datasetVersions as versions,
} from "../../storage/tables/workspace/datasets.ts";
import type { Database } from "../host.ts";

export type Version = typeof versions.$inferSelect;

export const KEEP_MS = 24 * 3_600_000;
/** A version that has fallen further behind than `KEEP_VERSIONS` stays only for the downloads that are under way. */
export const GRACE_MS = 15 * 60_000;
const KEEP_VERSIONS = 10;

const belongsTo = ({ dataset, version }: Pick<Version, "dataset" | "version">) =>
  and(eq(files.dataset, dataset), lte(files.since, version), or(isNull(files.until), gt(files.until, version)));

/** The tables of datasets' versions and files. A change writes only the files that it touches. */
export class DatasetHistory {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  allCurrent(): Version[] {
    return this.#db.select().from(versions).where(isNull(versions.replacedAt)).orderBy(versions.name).all();
  }

  current(name: string): Version | undefined {
    return this.#db
      .select()
      .from(versions)
      .where(and(eq(versions.name, name), isNull(versions.replacedAt)))
      .get();
  }

  version(dataset: string, version: number): Version | undefined {
    return this.#db
      .select()
      .from(versions)
      .where(and(eq(versions.dataset, dataset), eq(versions.version, version)))
      .get();
  }

  latest(dataset: string, limit: number): (Version & { pins: number })[] {
    return this.#db
      .select({ version: versions, pins: this.#db.$count(pins, eq(pins.version, versions.id)) })
      .from(versions)
      .where(eq(versions.dataset, dataset))
      .orderBy(desc(versions.version))
      .limit(limit)
      .all()
      .map((row) => ({ ...row.version, pins: row.pins }));
  }

  /** In order. With a name, only the files so called. */
  files(version: Pick<Version, "dataset" | "version">, name?: string): DatasetFile[] {
    return this.#db
      .select({ file: files.file })
      .from(files)
      .where(and(belongsTo(version), name === undefined ? undefined : eq(files.name, name)))
      .orderBy(files.position)
      .all()
      .map(({ file }) => file);
  }

  lastFile(version: Version): DatasetFile | undefined {
    return this.#db
      .select({ file: files.file })
      .from(files)
      .where(belongsTo(version))
      .orderBy(desc(files.position))
      .limit(1)
      .get()?.file;
  }

  holds(file: string): boolean {
    return Boolean(this.#db.select({ id: files.id }).from(files).where(eq(files.id, file)).get());
  }

  /** Ends a version. A time long past makes it due for collection at once. */
  retire({ dataset }: Version, at: number, all = false): void {
    this.#db
      .update(versions)
      .set({ replacedAt: at })
      .where(and(eq(versions.dataset, dataset), all ? undefined : isNull(versions.replacedAt)))
      .run();
  }

  /** Takes files out of the dataset from this version on: the one named, or all. Gives the place of the last. */
  close(dataset: string, version: number, id?: string): number | undefined {
    const open = and(eq(files.dataset, dataset), isNull(files.until), id === undefined ? undefined : eq(files.id, id));
    return this.#db
      .update(files)
      .set({ until: version })
      .where(open)
      .returning({ position: files.position })
      .all()
      .at(-1)?.position;
  }

  open(dataset: string, since: number, file: DatasetFile, position: number): void {
    this.#db.insert(files).values({ id: file.id, dataset, name: file.name, position, since, file }).run();
  }

  insert(version: Version): void {
    this.#db.insert(versions).values(version).run();
  }

  /** Forgets the versions that nothing needs. Gives the files that went with them, and when to look again. */
  collect(now: number): { freed: string[]; next?: number } {
    const db = this.#db;
    const unused = and(
      isNotNull(versions.replacedAt),
      notExists(db.select().from(pins).where(eq(pins.version, versions.id))),
    );
    const newest = sql`(select max(version) from dataset_versions newer where newer.dataset = dataset_versions.dataset)`;
    const dueAt = sql<number>`${versions.replacedAt} + iif(${versions.version} + ${KEEP_VERSIONS} < ${newest}, ${GRACE_MS}, ${KEEP_MS})`;
    db.delete(versions)
      .where(and(unused, lte(dueAt, now)))
      .run();
    const within = and(
      eq(versions.dataset, files.dataset),
      gte(versions.version, files.since),
      or(isNull(files.until), lt(versions.version, files.until)),
    );
    const gone = db
      .delete(files)
      .where(notExists(db.select({ id: versions.id }).from(versions).where(within)))
      .returning({ id: files.id })
      .all();
    const next = db
      .select({ at: sql<number | null>`min(${dueAt})` })
      .from(versions)
      .where(unused)
      .get()?.at;
    return { freed: gone.map(({ id }) => id), next: next ?? undefined };
  }
}
