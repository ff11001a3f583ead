import { expect, test } from "vitest";
import { assertOutbound, OutboundRefused } from "../../../worker/models/outbound.ts";

// The guard is a function of the URL's text: nothing here connects.
const allowed = (url, local) => {
  try {
    return Boolean(assertOutbound(url, { local }));
  } catch (error) {
    if (error instanceof OutboundRefused) return false;
    throw error;
  }
};

test.each([
  ["https://models.example.com/v1", true, true],
  ["http://models.example.com/v1", false, true],
  ["https://localhost:8080", false, true],
  ["https://localhost.", false, true],
  ["https://gpu.internal", false, true],
  ["https://127.0.0.1", false, true],
  ["https://2130706433", false, true],
  ["https://10.1.2.3", false, true],
  ["https://[::1]", false, true],
  ["https://[::ffff:192.168.0.1]", false, true],
  ["https://[fe80::1]", false, false],
  ["https://user:secret@example.com", false, false],
  ["ftp://example.com", false, false],
  ["example.com", false, false],
])("T3: %s is allowed when deployed: %s, and locally: %s", (url, deployed, local) => {
  expect([allowed(url, false), allowed(url, true)]).toEqual([deployed, local]);
});
