import type { Problem } from "./problems.ts";

export type RefusalStatus = 400 | 401 | 402 | 403 | 404 | 409 | 410 | 413 | 415 | 422 | 429 | 502 | 503;

export interface RefusalBody {
  code: string;
  message: string;
  problems?: Problem[];
}

/** A request that cannot be met, in words for whoever made it. Any other error is a bug, and a 500. */
export class Refusal extends Error {
  readonly status: RefusalStatus;
  readonly body: RefusalBody;

  constructor(status: RefusalStatus, code: string, message: string, problems?: Problem[]) {
    super(message);
    this.status = status;
    this.body = { code, message, problems };
  }
}

export const notFound = (what: string): Refusal => new Refusal(404, "not_found", `There is no such ${what}.`);
