import { expect, test } from "vitest";
import { follow } from "../../../worker/storage/datasets/redirects.ts";

test.each(["https://10.0.0.1/a", "http://example.com/a", "https://localhost/a", "file:///a"])(
  "T3: a redirect to %s is not followed",
  async (target) => {
    const asked = [];
    const send = async (url) =>
      new Response(null, { status: 302, headers: { Location: asked.push(url.href) === 1 ? "/next" : target } });
    await expect(follow("https://example.com/first", false, send)).rejects.toThrow("redirects to one that is refused");
    expect(asked).toEqual(["https://example.com/first", "https://example.com/next"]);
  },
);
