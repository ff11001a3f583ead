/** How many items built-in functions may go through for one row. A character counts as an eighth. */
const MAX_ITEMS = 10_000_000;

/** The most JSON that one row may give. */
const MAX_OUTPUT = 4_000_000;

/**
 * Runs inside QuickJS, once for each piece of code, and gives the function that treats a row. QuickJS counts no steps
 * within a built-in, so those that go through a long value are metered here. Then all that rows share is frozen, so
 * that none can leave anything for the next. The result starts with `=` for JSON, `!` for an error and `#` for too much work.
 */
export const GUEST = String.raw`(body) => {
  "use strict";
  const { apply, ownKeys, getPrototypeOf, getOwnPropertyDescriptor } = Reflect;
  const { parse, stringify } = JSON;
  const treat = new Function("row", '"use strict"; ' + body);
  let left = Infinity;
  let state = 0;

  const sizeOf = (value) => (typeof value === "string" ? value.length / 8 : typeof value === "object" && value?.length > 0 ? +value.length : 0);
  const quick = /^(constructor|push|pop|at|charAt|charCodeAt|codePointAt|startsWith|endsWith|isArray|toString|valueOf|keys|values|entries|hasOwn|is)$/;
  for (const owner of [Array, Array.prototype, String.prototype, JSON, Object]) {
    for (const name of Object.getOwnPropertyNames(owner)) {
      const plain = owner[name];
      if (typeof plain !== "function" || (quick.test(name) && !(owner === Object && name.endsWith("s")))) continue;
      const reads = !(owner === String.prototype && /^s(lice|ubstr)/.test(name));
      const searches = owner === String.prototype && /ndexOf|includes|split|replace/.test(name);
      owner[name] = function (...values) {
        if (reads && (left -= sizeOf(this) + sizeOf(values[0])) < 0) throw new RangeError();
        if (searches && (left -= sizeOf(this) * sizeOf(values[0])) < 0) throw new RangeError();
        const result = apply(plain, this, values);
        if ((left -= sizeOf(result)) < 0) throw new RangeError();
        return result;
      };
    }
  }
  Math.random = () => {
    state = (state + 0x9e3779b9) | 0;
    const bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(bits ^ (bits >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
  globalThis.console = { log() {}, warn() {}, error() {} };

  const hidden = [function* () {}, async () => {}, async function* () {}, [].values(), [].values().map(Boolean), Iterator.from({ next() {} }), new Map().keys(), new Set().keys(), ""[Symbol.iterator](), "".matchAll(/./g), (async () => {})()];
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (/.Array$|Buffer$|^(DataView|Atomics|Proxy|Promise|WeakRef|FinalizationRegistry)$/.test(name)) delete globalThis[name];
  }
  const frozen = new Set();
  for (const queue = [globalThis, treat, ...hidden]; queue.length > 0; ) {
    const value = queue.pop();
    if (Object(value) !== value || frozen.has(value)) continue;
    frozen.add(Object.freeze(value));
    queue.push(getPrototypeOf(value));
    for (const key of ownKeys(value)) {
      const property = getOwnPropertyDescriptor(value, key);
      queue.push(property.value, property.get, property.set);
    }
  }

  const revive = (_, value) => (typeof value?.$exact === "string" && /^-?\d+$/.test(value.$exact) ? BigInt(value.$exact) : value);
  function check(key, value) {
    if (typeof value === "bigint") return { $exact: String(value) };
    if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(stringify(key) + " is " + value);
    return value instanceof Set ? [...value] : value instanceof Map ? Object.fromEntries(value) : value;
  }
  return (json, seed) => {
    left = ${MAX_ITEMS};
    state = seed;
    let outcome;
    try {
      const row = json.includes('"$exact"') ? parse(json, revive) : parse(json);
      const result = treat(row);
      outcome = "=" + stringify(result === undefined ? row : result, check);
    } catch (error) {
      outcome = left < 0 ? "" : "!" + String(error).slice(0, 500);
    }
    if (left < 0) outcome = "#";
    left = Infinity;
    return outcome.length > ${MAX_OUTPUT} ? "!RangeError: the result is larger than ${MAX_OUTPUT / 1e6} million characters" : outcome;
  };
}`;
