import { METER } from "./weighed.ts";

/** How many items built-in functions may go through for one row. A character counts as an eighth. */
export const MAX_ITEMS = 10_000_000;

/** The most JSON that one row may give. */
const MAX_OUTPUT = 4_000_000;

/**
 * Runs inside QuickJS, once for each piece of code, and gives the function that treats a row. QuickJS counts no steps
 * within a built-in, so those that go through a long value are metered here, as are the steps that `weighed` marks.
 * Then all that rows share is frozen, so
 * that none can leave anything for the next. The result starts with `=` for JSON, `!` for an error, `-` for a field that was deleted and `#` for too much work.
 */
export const GUEST = String.raw`(body, stop) => {
  "use strict";
  const { apply, construct, ownKeys, getPrototypeOf, getOwnPropertyDescriptor } = Reflect;
  const { parse, stringify } = JSON;
  let left = Infinity;
  let state = 0;
  function spend(items) {
    if ((left -= items) >= 0) return;
    stop();
    throw null;
  }

  const LARGE = 2n ** 128n;
  const digitsOf = Function.call.bind(BigInt.prototype.toString);
  const { keys } = Object;
  function sizeOf(value) {
    if (typeof value === "string") return value.length / 8;
    if (typeof value === "bigint") return value < LARGE && value > -LARGE ? 0 : digitsOf(value, 16).length ** 2 / 64;
    return typeof value === "object" && value?.length > 0 ? +value.length : 0;
  }
  function weigh(value, how) {
    if (how === "copied") spend(sizeOf(value) || (value?.size > 0 ? +value.size : 4 * keys(value ?? 0).length));
    else if (typeof value === "string") spend(value.length / (how === "made" ? 4096 : 64));
    else if (typeof value === "bigint") spend(sizeOf(value));
    return value;
  }
  // A power that is too large throws only after its work, so it pays first, and is repaid if it ends.
  const reserve = () => spend(${MAX_ITEMS / 10});
  const settle = (_, value) => ((left += ${MAX_ITEMS / 10}), weigh(value, "made"));
  const treat = new Function(
    "${METER.weigh}, ${METER.reserve}, ${METER.settle}, ${METER.value}",
    '"use strict"; return function (row) {' + body + "\n};",
  )(weigh, reserve, settle);

  const quick = /^(constructor|push|pop|at|charAt|charCodeAt|codePointAt|isArray|toString|valueOf|keys|values|entries)$/;
  for (const owner of [Array, Array.prototype, String.prototype, Map.prototype, Set.prototype, BigInt, JSON, Object, Reflect]) {
    for (const name of Object.getOwnPropertyNames(owner)) {
      const plain = getOwnPropertyDescriptor(owner, name).value;
      if (typeof plain !== "function" || (quick.test(name) && !(owner === Object && name.endsWith("s")))) continue;
      const reads = !(owner === String.prototype && /^(slice|substr|startsWith|endsWith)/.test(name));
      const searches = owner === String.prototype && /ndexOf|includes|split|replace/.test(name);
      const keyed = owner === Map.prototype || owner === Set.prototype;
      owner[name] = function (...values) {
        spend(keyed ? (typeof values[0] === "object" ? 0 : sizeOf(values[0]) / 8) : (reads ? sizeOf(this) : 0) + sizeOf(values[0]));
        if (searches) spend(sizeOf(this) * sizeOf(values[0]));
        const result = apply(plain, this, values);
        if (!keyed) spend(sizeOf(result));
        return result;
      };
    }
  }
  const toBigInt = BigInt;
  const paid = (plain, values) => (spend(sizeOf(values[0]) ** (plain === toBigInt ? 2 : 1)), values);
  const paying = {
    apply: (plain, self, values) => apply(plain, self, paid(plain, values)),
    construct: (plain, values, target) => construct(plain, paid(plain, values), target),
  };
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (/^(Number|BigInt|parse|isNaN|isFinite|(en|de)codeURI|(un)?escape)/.test(name)) globalThis[name] = new Proxy(globalThis[name], paying);
  }
  // Code made from text would not be weighed.
  for (const each of [() => {}, function* () {}, async () => {}, async function* () {}]) delete getPrototypeOf(each).constructor;
  Math.random = () => {
    state = (state + 0x9e3779b9) | 0;
    const bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(bits ^ (bits >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
  globalThis.console = { log() {}, warn() {}, error() {} };

  const hidden = [function* () {}, async () => {}, async function* () {}, [].values(), [].values().map(Boolean), Iterator.from({ next() {} }), new Map().keys(), new Set().keys(), ""[Symbol.iterator](), "".matchAll(/./g), (async () => {})()];
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (/.Array$|Buffer$|^(eval|Function|DataView|Atomics|Proxy|Promise|WeakRef|FinalizationRegistry)$/.test(name)) delete globalThis[name];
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
      const names = keys(row);
      const result = treat(row);
      const gone = names.find((name) => row[name] === undefined);
      if (gone !== undefined) return "-" + gone;
      outcome = "=" + stringify(result === undefined ? row : result, check);
    } catch (error) {
      outcome = left < 0 ? "" : "!" + String(error).slice(0, 500);
    }
    if (left < 0) outcome = "#";
    left = Infinity;
    return outcome.length - 1 > ${MAX_OUTPUT} ? "!RangeError: the result is larger than ${MAX_OUTPUT / 1e6} million characters" : outcome;
  };
}`;
