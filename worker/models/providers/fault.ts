/**
 * - `request`: this request is at fault, and would fail again.
 * - `endpoint`: every request would fail until someone mends the key, the credit or the settings.
 * - `busy`: too many requests.
 * - `transient`, `timeout`: either may be at fault, and another try may work.
 */
export type FaultKind = "request" | "endpoint" | "busy" | "transient" | "timeout";

export interface Fault {
  kind: FaultKind;
  message: string;
  /** Milliseconds, where the provider said how long to wait. */
  retryAfter?: number;
}

export class ProviderError extends Error {
  readonly fault: Fault;

  constructor(kind: FaultKind, message: string, retryAfter?: number) {
    super(message);
    this.fault = { kind, message, retryAfter };
  }
}

/** The union of the error objects that providers send. */
interface Complaint {
  message?: unknown;
  type?: unknown;
  code?: unknown;
  details?: { error_code?: unknown };
  metadata?: { reasons?: unknown };
}

const STATUS_OF_TYPE = new Map([
  ["invalid_request_error", 400],
  ["authentication_error", 401],
  ["billing_error", 402],
  ["permission_error", 403],
  ["not_found_error", 404],
  ["request_too_large", 413],
  ["rate_limit_error", 429],
  ["overloaded_error", 529],
]);

const NO_CREDIT = /insufficient_quota|spend_limit_reached|billing_(error|required|unavailable|hard_limit)/;
const NO_CREDIT_TEXT = /credit balance is too low|reached your specified (workspace )?api usage limits/i;
const BAD_SETTING = /unsupported_(parameter|value)|model_not_found|invalid_api_key|organization_on_hold|^cmek_/m;
const BAD_SETTING_TEXT =
  /api key not valid|not a valid model|model not exist|does not support (the )?effort|image input is not supported/i;

/** OpenAI says so with a 429, and llama.cpp with a 500. */
const TOO_LARGE_TEXT = /^request too large|is too large to process/i;

function complaintIn(body: unknown): Complaint {
  if (Array.isArray(body)) return complaintIn(body[0]);
  if (typeof body !== "object" || body === null) return { message: body };
  if ("error" in body && body.error) return complaintIn(body.error);
  return "detail" in body ? { message: body.detail } : body;
}

function retryAfterIn(headers?: Headers): number | undefined {
  const exact = headers?.get("retry-after-ms");
  const given = headers?.get("retry-after");
  const wait = exact ? Number(exact) : given ? Number(given) * 1000 : Number.NaN;
  const milliseconds = Number.isNaN(wait) ? Date.parse(given ?? "") - Date.now() : wait;
  return Number.isNaN(milliseconds) ? undefined : Math.max(0, milliseconds);
}

/** Classifies a provider's error. Without a status it came inside a 200, and its own code or type stands in. */
export function providerError(given: number | undefined, body: unknown, headers?: Headers): ProviderError {
  const { message, type, code, details, metadata } = complaintIn(body);
  const status = given ?? (Number(code) >= 400 && Number(code) < 600 ? Number(code) : STATUS_OF_TYPE.get(String(type)));
  const text = (typeof message === "string" ? message : (JSON.stringify(message) ?? "")).trim();
  const codes = [type, code, details?.error_code].join("\n");
  const said = text && !/^<(!doctype|html)/i.test(text) ? `: ${text.slice(0, 1000)}` : ".";
  const error = (kind: FaultKind, meaning: string) =>
    new ProviderError(kind, `${meaning}${status ? ` (${status})` : ""}${said}`, retryAfterIn(headers));

  if (status === 402 || NO_CREDIT.test(codes) || NO_CREDIT_TEXT.test(text)) {
    return error("endpoint", "The provider's account has no credit left, or is at its spend limit");
  }
  if (status === 401) return error("endpoint", "The provider refused the API key");
  if (status === 403 && !metadata?.reasons) return error("endpoint", "The provider denied access");
  if (status === 404 || status === 405 || status === 501) {
    return error("endpoint", "The provider has no such model or route; check the model and the base URL");
  }
  if (TOO_LARGE_TEXT.test(text)) return error("request", "The provider refused the request");
  if (BAD_SETTING.test(codes) || BAD_SETTING_TEXT.test(text))
    return error("endpoint", "The provider refused a setting");
  if (status === 429 || status === 529) return error("busy", "The provider is limiting the rate of calls");
  if (!status || status === 408 || status === 409 || status >= 500) return error("transient", "The provider failed");
  return error("request", "The provider refused the request");
}

export const unreadable = (): ProviderError =>
  new ProviderError("transient", "The provider's answer is not a model's reply; check the provider and the base URL.");
