import { Cron } from "croner";
import { Refusal } from "../pipeline/refusal.ts";

/** Reads a schedule, or refuses it in words. A local server also takes a first field of seconds. */
export function readCron({ cron, timeZone }: { cron: string; timeZone: string }, { LOCAL }: { LOCAL?: string }) {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    throw new Refusal(
      422,
      "bad_time_zone",
      `"${timeZone}" is not a time zone. Give an IANA name, such as Europe/Paris.`,
    );
  }
  const options = { timezone: timeZone, mode: LOCAL ? "5-or-6-parts" : "5-part" } as const;
  const refuse = (why: string) =>
    new Refusal(
      422,
      "bad_cron",
      `${why} A pattern is minute, hour, day of month, month and day of week, such as \`0 3 * * *\`.`,
    );
  // Croner would read this as a single date.
  if (cron.includes(":")) throw refuse("This is a time, not a pattern.");
  const checked = Cron.validate(cron, options);
  if (!checked.valid) throw refuse(`${checked.message.replace(/^Cron\w+: |\.$/g, "")}.`);
  const pattern = new Cron(cron, options);
  const times = (count: number, after = Date.now()) => pattern.nextRuns(count, new Date(after)).map(Number);
  if (times(1).length === 0) throw refuse("No date matches this pattern.");
  return { description: pattern.describe() ?? cron, times };
}
