const LOCALE = "en";

const whole = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 2 });
const short = new Intl.NumberFormat(LOCALE, { notation: "compact", maximumSignificantDigits: 3 });
const moment = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });
const relative = new Intl.RelativeTimeFormat(LOCALE, { numeric: "auto", style: "short" });

export const count = (value: number): string => whole.format(value);

export const compact = (value: number): string => short.format(value);

export const plural = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Never rounds a part to 0% or 100%. */
export function percent(part: number, all: number): string {
  const share = all ? (part / all) * 100 : 0;
  if (share > 0 && share < 1) return "<1%";
  return share > 99 && share < 100 ? ">99%" : `${Math.round(share)}%`;
}

/** Shows fractions of a cent, which is what single calls cost. */
export const money = (dollars: number): string =>
  dollars.toLocaleString(LOCALE, {
    style: "currency",
    currency: "USD",
    ...(dollars > 0 && dollars < 0.01 && { maximumSignificantDigits: 2 }),
  });

/** A price as it was given, unrounded. */
export const rate = (dollars: number): string =>
  dollars.toLocaleString(LOCALE, { style: "currency", currency: "USD", maximumFractionDigits: 6 });

export function bytes(size: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(size, 1)) / 10));
  return `${Number((size / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (milliseconds < 950) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 9950) return `${(milliseconds / 1000).toFixed(1)} s`;
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const dateTime = (time: number): string => moment.format(time);

/** "5 min. ago" or "in 2 days"; a date beyond a month. */
export function ago(time: number, now = Date.now()): string {
  const minutes = (time - now) / 60_000;
  const distance = Math.abs(minutes);
  if (distance < 1) return minutes > 0.1 ? "in under a minute" : "just now";
  if (distance < 60) return relative.format(Math.round(minutes), "minute");
  if (distance < 1440) return relative.format(Math.round(minutes / 60), "hour");
  if (distance < 43_200) return relative.format(Math.round(minutes / 1440), "day");
  return new Date(time).toLocaleDateString(LOCALE, { dateStyle: "medium" });
}
