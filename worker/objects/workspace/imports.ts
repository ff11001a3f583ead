import { desc, eq, sql } from "drizzle-orm";
import { MIB } from "../../formats/limits.ts";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import { Bucket } from "../../storage/bucket.ts";
import type { DatasetFile } from "../../storage/datasets/dataset-file.ts";
import { folderOf, type ImportJob } from "../../storage/datasets/import-job.ts";
import { newId } from "../../storage/ids.ts";
import { importParts, imports } from "../../storage/tables/workspace/imports.ts";
import type { WorkspaceHost } from "../workspace.ts";

const PART_BYTES = 32 * MIB;
const MOST_OPEN = 20;
const WATCH_MS = 5000;
/** How long an import has to end, and how long it is listed afterwards. */
const LASTS_MS = 24 * 3_600_000;

export type Import = ImportJob & { parts: number; received: number[] };

type Start = Pick<ImportJob, "dataset" | "filename" | "settings" | "url" | "add" | "author" | "size">;

const isOpen = ({ status }: ImportJob) => status === "uploading" || status === "reading";

/** Large files: their parts as they arrive, and then the Workflow that reads each. */
export class Imports {
  readonly #host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.#host = host;
  }

  async start(start: Start): Promise<Import> {
    const { db, parts, timers } = this.#host;
    // The parts, and then the rows beside them.
    await parts.quotas.assertRoom(2 * start.size);
    const file = newId("file");
    await parts.datasets.reserve(file);
    const open = db.$count(imports, sql`${imports.job} ->> 'status' in ('uploading', 'reading')`);
    if ((await open) >= MOST_OPEN)
      throw new Refusal(429, "import_quota", `${MOST_OPEN} imports are under way. Finish or cancel one.`);
    const [id, createdAt] = [newId("imp"), Date.now()];
    const job: ImportJob = {
      ...start,
      id,
      file,
      status: "uploading",
      partSize: PART_BYTES,
      progress: 0,
      rows: 0,
      notes: [],
      createdAt,
    };
    db.insert(imports).values({ id, createdAt, job }).run();
    timers.set("imports", id, createdAt + LASTS_MS);
    return start.url ? this.complete(id) : this.get(id);
  }

  get(id: string): Import {
    const job = this.#find(id);
    if (!job) throw notFound("import");
    const rows = this.#host.db
      .select()
      .from(importParts)
      .where(eq(importParts.import, id))
      .orderBy(importParts.part)
      .all();
    return { ...job, parts: job.url ? 0 : Math.ceil(job.size / job.partSize), received: rows.map(({ part }) => part) };
  }

  list(): Import[] {
    const latest = this.#host.db
      .select({ id: imports.id })
      .from(imports)
      .orderBy(desc(imports.createdAt))
      .limit(100)
      .all();
    return latest.map(({ id }) => this.get(id));
  }

  /** Notes that a part, counted from 1, is stored. */
  async receive(id: string, part: number): Promise<Import> {
    if (isOpen(this.get(id)))
      this.#host.db.insert(importParts).values({ import: id, part }).onConflictDoNothing().run();
    else await this.#sweep(id);
    return this.get(id);
  }

  /** Starts the reading. Asking again changes nothing. */
  complete(id: string): Import {
    const { status, parts, received } = this.get(id);
    if (status !== "uploading") return this.get(id);
    const missing = Array.from({ length: parts }, (_, i) => i + 1).filter((part) => !received.includes(part));
    if (missing.length > 0)
      throw new Refusal(409, "missing_parts", `These parts have not arrived: ${missing.join(", ")}.`);
    this.#update(id, { status: "reading" });
    return this.get(id);
  }

  /** Records progress. False tells the Workflow to stop. */
  report(
    id: string,
    progress: Partial<Pick<ImportJob, "size" | "progress" | "rows" | "filename" | "settings" | "partSize">>,
  ): boolean {
    const job = this.#find(id);
    if (job?.status !== "reading") return false;
    this.#host.db
      .update(imports)
      .set({ job: { ...job, ...progress } })
      .where(eq(imports.id, id))
      .run();
    return true;
  }

  succeed(id: string, file: DatasetFile): void {
    const job = this.#find(id);
    if (job?.status !== "reading") return;
    this.#host.parts.datasets.upload(job.dataset, file, job.add, job.author);
    this.#update(id, { status: "succeeded", progress: 1, rows: file.rows, notes: file.notes, failed: file.failed });
  }

  fail(id: string, { code, message }: { code: string; message: string }): void {
    if (this.#find(id)?.status === "reading") this.#update(id, { status: "failed", error: { code, message } });
  }

  cancel(id: string): Import {
    if (isOpen(this.get(id))) this.#update(id, { status: "cancelled" });
    return this.get(id);
  }

  /** Deletes the parts, and the rows unless a dataset has them. The Workflow calls it too, after its last write. */
  async sweep(id: string, file: string): Promise<void> {
    await this.#sweep(id);
    await this.#host.parts.datasets.onTimer(file);
  }

  async onTimer(id: string): Promise<void> {
    const { db, timers } = this.#host;
    const job = this.#find(id);
    if (!job) return;
    const endsAt = job.createdAt + LASTS_MS;
    if (job.status === "reading" && Date.now() < endsAt) {
      timers.set("imports", id, Date.now() + WATCH_MS);
      return this.#watch(job);
    }
    await this.sweep(id, job.file);
    db.delete(importParts).where(eq(importParts.import, id)).run();
    if (Date.now() < endsAt) timers.set("imports", id, endsAt);
    else db.delete(imports).where(eq(imports.id, id)).run();
  }

  /** Starts the Workflow, or wakes it: a local one does nothing after a crash until it is sent an event. */
  async #watch({ id }: ImportJob): Promise<void> {
    const { env, workspace } = this.#host;
    const instance = await env.IMPORT.get(id).catch(() => undefined);
    if (!instance) return void (await env.IMPORT.create({ id, params: { workspace, id } }));
    const { status } = await instance.status();
    if (!["errored", "terminated", "complete"].includes(status))
      return instance.sendEvent({ type: "wake", payload: {} });
    this.fail(id, { code: "internal", message: "Something went wrong on our side. Try again." });
  }

  #find(id: string): ImportJob | undefined {
    return this.#host.db.select().from(imports).where(eq(imports.id, id)).get()?.job;
  }

  /** Every change of status is followed up by the timer. */
  #update(id: string, change: Partial<ImportJob>): void {
    const job = { ...(this.#find(id) as ImportJob), ...change };
    this.#host.db.update(imports).set({ job }).where(eq(imports.id, id)).run();
    this.#host.timers.set("imports", id, Date.now());
  }

  #sweep(id: string): Promise<void> {
    return new Bucket(this.#host.env, this.#host.workspace).deleteBelow(`${folderOf(id)}/`);
  }
}
