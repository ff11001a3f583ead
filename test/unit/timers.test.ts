import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Timers } from "../../worker/objects/timers.ts";

const NOW = 1_800_000_000_000;

beforeEach(() => void vi.useFakeTimers({ now: NOW, toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());

/** The time that the alarm is set to, when the earliest timer is at `at`. */
function alarmFor(at) {
  const db = new Proxy({}, { get: (_, method) => () => (method === "get" ? { at } : db) });
  const setAlarm = vi.fn();
  new Timers(db, { setAlarm }).set("part", "key", at);
  return setAlarm.mock.lastCall[0];
}

test("R4: a timer at a fractional millisecond is due by the time that its alarm fires", () => {
  expect(alarmFor(NOW + 10.5)).toBe(NOW + 11);
  expect(alarmFor(NOW + 10)).toBe(NOW + 10);
});

test.each([0.5, 0, -1000])(
  "R4: a timer %d ms from now does not get the time of the alarm that is running",
  (offset) => {
    expect(alarmFor(NOW + offset)).toBe(NOW + 1);
  },
);
