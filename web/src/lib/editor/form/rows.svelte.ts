import { untrack } from "svelte";
import { same, type Entry } from "./schema.ts";

/**
 * The entries of a list or record under edit. They may be half filled in, so they are kept here, and read afresh
 * from the value only when that changes for another reason than their own edit. Create it while a component initialises.
 */
export class Rows<Row extends object> {
  all = $state.raw<(Row & { key: number })[]>([]);
  #keys = 0;
  #agreed: { value: Entry } | undefined;
  readonly #write: (rows: Row[]) => Entry;
  readonly #emit: (value: Entry) => void;

  constructor(options: {
    value(): Entry;
    read(value: Entry): Row[];
    write(rows: Row[]): Entry;
    emit(value: Entry): void;
  }) {
    this.#write = options.write;
    this.#emit = options.emit;
    $effect.pre(() => {
      const value = options.value();
      if (this.#agreed && same(value, this.#agreed.value)) return;
      this.#agreed = { value };
      this.all = untrack(() => options.read(value)).map((row) => ({ ...row, key: this.#keys++ }));
    });
  }

  add(row: Row): void {
    this.insert(this.all.length, [row]);
  }

  insert(index: number, rows: Row[]): void {
    this.#set(this.all.toSpliced(index, 0, ...rows.map((row) => ({ ...row, key: this.#keys++ }))));
  }

  change(index: number, changes: Partial<Row>): void {
    this.#set(this.all.map((row, place) => (place === index ? { ...row, ...changes } : row)));
  }

  remove(index: number): void {
    this.#set(this.all.toSpliced(index, 1));
  }

  raise(index: number): void {
    this.#set(this.all.toSpliced(index - 1, 2, ...this.all.slice(index - 1, index + 1).reverse()));
  }

  #set(rows: typeof this.all): void {
    this.all = rows;
    const value = this.#write(rows);
    if (same(value, this.#agreed?.value)) return;
    this.#agreed = { value };
    this.#emit(value);
  }
}
