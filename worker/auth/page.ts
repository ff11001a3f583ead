import { html, raw } from "hono/html";
import { randomHex } from "../storage/ids.ts";

export type Html = ReturnType<typeof html>;

interface Page {
  title: string;
  body: Html;
  /** The style and the script go in unescaped, so they may hold no user's text. */
  style: string;
  script?: string;
  /** Further directives of its content security policy. */
  policy: string;
}

/** A page outside the web app. It cannot be framed, and runs only its own style and script. */
export async function htmlPage({ title, body, style, script, policy }: Page, init: ResponseInit): Promise<Response> {
  const nonce = randomHex(16);
  const headers = new Headers(init.headers);
  const own = `style-src 'nonce-${nonce}'${script ? `; script-src 'nonce-${nonce}'` : ""}`;
  headers.set("Content-Type", "text/html; charset=utf-8");
  headers.set(
    "Content-Security-Policy",
    `default-src 'none'; img-src 'self'; ${own}; ${policy}; frame-ancestors 'none'`,
  );
  // prettier-ignore
  const text = await html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="/favicon.svg">
<title>${title} · Sluice</title>
<style nonce="${nonce}">${raw(style)}</style>
<main>
<h1>${title}</h1>
${body}
</main>
${script && html`<script nonce="${nonce}">${raw(script)}</script>`}`;
  return new Response(text.toString(), { ...init, headers });
}
