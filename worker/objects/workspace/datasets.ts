import { and, eq } from "drizzle-orm";
import { suggest } from "../../fields/suggest.ts";
import type { Catalog } from "../../pipeline/catalog.ts";
import type { Author } from "../../pipeline/protocol.ts";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import { Bucket } from "../../storage/bucket.ts";
import { assertNotBlank, ownerOf, type DatasetFile } from "../../storage/datasets/dataset-file.ts";
import type { Manifest } from "../../storage/manifest.ts";
import { datasetDeliveries as deliveries, datasetPins as pins } from "../../storage/tables/workspace/datasets.ts";
import type { WorkspaceHost } from "../workspace.ts";
import { applyChange, type Change } from "./dataset-change.ts";
import { DatasetHistory, GRACE_MS, KEEP_MS, type Version } from "./dataset-history.ts";

export type Dataset = Omit<Version, "dataset" | "replacedAt">;

const shown = <V extends Version>({ dataset: _, replacedAt: __, ...version }: V) => version;

/** The workspace's datasets, as immutable versions. A version lasts while it is current, pinned or recent. */
export class Datasets {
  readonly #host: WorkspaceHost;
  readonly #history: DatasetHistory;
  #catalog: Catalog["datasets"] | undefined;

  constructor(host: WorkspaceHost) {
    this.#host = host;
    this.#history = new DatasetHistory(host.db);
  }

  catalog(): Catalog["datasets"] {
    return (this.#catalog ??= this.#history.allCurrent().map(({ name, rows, fields }) => ({ name, rows, fields })));
  }

  list(): Dataset[] {
    return this.#history.allCurrent().map(shown);
  }

  get(name: string, version?: number): Dataset {
    return shown(this.#find(name, version));
  }

  versions(name: string): (Dataset & { pins: number })[] {
    return this.#history.latest(this.#find(name).dataset, 100).map(shown);
  }

  files(name: string, version?: number): DatasetFile[] {
    return this.#history.files(this.#find(name, version));
  }

  /** The current version's id and files, or null and none if there is no such dataset. */
  contents(name: string): { base: string | null; files: DatasetFile[] } {
    const current = this.#history.current(name);
    return { base: current?.id ?? null, files: current ? this.#history.files(current) : [] };
  }

  /** The current version's id, its last file, and how many it has. */
  tail(name: string): { base: string; file: DatasetFile; files: number } | undefined {
    const current = this.#history.current(name);
    const file = current && this.#history.lastFile(current);
    return file && { base: current.id, file, files: current.files };
  }

  /** For reading at once. Whatever reads for longer than a request takes should `pin`. */
  manifest(name: string, version?: number): Manifest {
    const found = this.#find(name, version);
    const { id, rows, bytes, fields } = found;
    return { id, rows, bytes, fields, shards: this.#history.files(found).flatMap(({ shards }) => shards) };
  }

  /** The current version of each of these datasets that exists, kept until the holder, a run, releases it. */
  pin(holder: string, names: string[]): { name: string; manifest: Manifest }[] {
    return [...new Set(names)].flatMap((name) => {
      const version = this.#history.current(name)?.id;
      if (!version) return [];
      this.#host.db.insert(pins).values({ holder, version }).onConflictDoNothing().run();
      return [{ name, manifest: this.manifest(name) }];
    });
  }

  /** Has another holder keep the same versions, as a run that is tried again does. */
  sharePins(from: string, holder: string): void {
    for (const { version } of this.#host.db.select().from(pins).where(eq(pins.holder, from)).all()) {
      this.#host.db.insert(pins).values({ holder, version }).onConflictDoNothing().run();
    }
  }

  /** For when the run is deleted. */
  release(holder: string): void {
    this.#host.db.delete(pins).where(eq(pins.holder, holder)).run();
    this.#host.db.delete(deliveries).where(eq(deliveries.run, holder)).run();
    this.#collectBy(Date.now());
  }

  /** Called before a file is written, so that it is swept if it is never committed. */
  async reserve(file: string): Promise<void> {
    await this.#host.parts.quotas.assertRoom(0);
    this.#host.timers.set("datasets", file, Date.now() + 2 * KEEP_MS);
  }

  delivered({ run, node }: { run: string; node: string }): boolean {
    return Boolean(
      this.#host.db
        .select()
        .from(deliveries)
        .where(and(eq(deliveries.run, run), eq(deliveries.node, node)))
        .get(),
    );
  }

  /** Makes the next version, whole or not at all, and creates the dataset if need be. */
  commit(name: string, change: Change): Dataset {
    const { db, timers } = this.#host;
    const ids = (change.add ?? []).map(({ id }) => id);
    try {
      if (change.once && this.delivered(change.once)) return this.get(name);
      db.transaction(() => {
        applyChange(this.#history, name, change);
        if (change.once) db.insert(deliveries).values(change.once).run();
      });
      this.#changed(Date.now() + GRACE_MS);
      return this.get(name);
    } finally {
      for (const id of ids) {
        if (this.#history.holds(id)) timers.clear("datasets", id);
        else timers.set("datasets", id, Date.now());
      }
    }
  }

  /** A file with no rows and no header may start a dataset, but is more often a mistake than a wish to empty one. */
  upload(name: string, file: DatasetFile, add: boolean, author: Author): Dataset {
    if (this.#history.current(name)?.rows) assertNotBlank(file);
    const change = `${add ? "Added" : "Uploaded"} ${file.name}`;
    return this.commit(name, { add: [file], replace: !add, byName: true, change, author });
  }

  /** Takes the file's id or its name. */
  removeFile(name: string, which: string, author: Author): Dataset {
    const file = this.files(name).find((each) => each.id === which || each.name === which);
    if (!file) throw notFound("file in the dataset");
    return this.commit(name, { remove: [file.id], change: `Removed ${file.name}`, author });
  }

  restore(name: string, version: number, author: Author): Dataset {
    return this.commit(name, {
      add: this.files(name, version),
      replace: true,
      change: `Restored version ${version}`,
      author,
    });
  }

  /** The name is free at once. The rows stay for as long as a run has them pinned. */
  remove(name: string): void {
    this.#history.retire(this.#find(name), 0, true);
    this.#changed(Date.now());
  }

  /** The key is `collect`, or the id of a file that may belong to no dataset. */
  async onTimer(key: string): Promise<void> {
    const { env, workspace, state, timers } = this.#host;
    if (key !== "collect") {
      if (!this.#history.holds(key)) await new Bucket(env, workspace).deleteBelow(`${ownerOf(key)}/`);
      return;
    }
    state.storage.kv.delete("collectDatasetsAt");
    const { freed, next } = this.#history.collect(Date.now());
    // Spread out, since each is a call to R2 and a dataset may have thousands.
    for (const [i, file] of freed.entries()) timers.set("datasets", file, Date.now() + Math.floor(i / 50) * 1000);
    if (next) this.#collectBy(next);
  }

  #find(name: string, version?: number): Version {
    const current = this.#history.current(name);
    if (!current) {
      const { hint } = suggest(
        name,
        this.catalog().map((dataset) => dataset.name),
      );
      throw new Refusal(404, "not_found", `There is no dataset \`${name}\`. ${hint}`.trim());
    }
    const found = version == null ? current : this.#history.version(current.dataset, version);
    if (!found) throw notFound("version of the dataset");
    return found;
  }

  #changed(collectAt: number): void {
    this.#catalog = undefined;
    this.#host.parts.pipelines.catalogChanged();
    this.#collectBy(collectAt);
  }

  #collectBy(at: number): void {
    const { kv } = this.#host.state.storage;
    if (at >= (kv.get<number>("collectDatasetsAt") ?? Infinity)) return;
    kv.put("collectDatasetsAt", at);
    this.#host.timers.set("datasets", "collect", at);
  }
}
