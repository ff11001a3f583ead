import { expect, test } from "vitest";
import { readCron } from "../../worker/triggers/cron.ts";

const times = (cron, timeZone, after, count) =>
  readCron({ cron, timeZone }, {})
    .times(count, Date.parse(after))
    .map((at) => new Date(at).toISOString().slice(5, 16));

test("a schedule keeps to its zone's clock, and runs once on the days that the clock changes", () => {
  expect(times("0 9 * * MON", "Asia/Kolkata", "2030-01-01T00:00Z", 1)).toEqual(["01-07T03:30"]);
  expect(times("30 2 * * *", "Europe/Paris", "2030-03-29T12:00Z", 3)).toEqual([
    "03-30T01:30",
    "03-31T01:00",
    "04-01T00:30",
  ]);
  expect(times("30 2 * * *", "Europe/Paris", "2030-10-26T12:00Z", 2)).toEqual(["10-27T00:30", "10-28T01:30"]);
  expect(times("30 2 * * *", "Europe/Paris", "2030-10-27T00:30:01Z", 1)).toEqual(["10-28T01:30"]);
  expect(times("@daily", "UTC", "2030-01-01T12:00Z", 1)).toEqual(["01-02T00:00"]);
});

test.each([
  ["0 3 * * *", "Mars/Olympus", /not a time zone/],
  ["0 25 * * *", "UTC", /hour: 25/],
  ["0 0 30 2 *", "UTC", /No date matches/],
  ["2030-01-01T00:00:00", "UTC", /not a pattern/],
  ["* * * * * *", "UTC", /minute, hour/],
  ["", "UTC", /minute, hour/],
])("%s in %s is refused", (cron, timeZone, words) => {
  expect(() => readCron({ cron, timeZone }, {})).toThrow(words);
});
