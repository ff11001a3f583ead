import type { ConsentDescription } from "@cloudflare/workers-oauth-provider";
import { html } from "hono/html";
import { htmlPage, type Html } from "./page.ts";

const STYLE = `
:root { color-scheme: light dark; accent-color: light-dark(#0a7190, #52bbd9); font: 14px/1.5 Inter, system-ui, sans-serif; }
body { margin: 0; background: light-dark(#f7f8f9, #0e1012); color: light-dark(#1b1b1f, #ececef); }
main { max-width: 380px; margin: 12vh auto; padding: 28px; border-radius: 12px;
  background: light-dark(#fff, #1a1a1d); border: 1px solid light-dark(#e2e2e6, #303036); }
h1 { font-size: 18px; margin: 0 0 8px; overflow-wrap: anywhere; }
p, small { color: light-dark(#5c5c66, #a8a8b3); }
form, fieldset { display: grid; gap: 14px; border: 0; padding: 0; margin: 20px 0 0; }
fieldset { gap: 6px; margin: 0; }
legend, .title { font-weight: 550; padding: 0; }
.field { display: grid; gap: 4px; }
select, input[type=number], button { font: inherit; padding: 7px 10px; border-radius: 6px; color: inherit;
  background: light-dark(#fff, #232327); border: 1px solid light-dark(#cfcfd6, #45454d); }
.buttons { display: flex; flex-direction: row-reverse; gap: 8px; }
button { padding-inline: 16px; cursor: pointer; }
button[value=allow] { background: light-dark(#0a7190, #52bbd9); border-color: transparent; color: light-dark(#fff, #06222b); }`;

/** Browsers hold the redirect that follows a form to `form-action` too. */
const page = (title: string, body: Html, init: ResponseInit, postsTo = ""): Promise<Response> =>
  htmlPage({ title, body, style: STYLE, policy: `form-action 'self' ${postsTo}` }, init);

export const errorPage = (message: string): Promise<Response> =>
  page("This connection cannot be made", html`<p>${message} Start again from the app that you are connecting.</p>`, {
    status: 400,
  });

export interface Consent {
  client: ConsentDescription;
  person: string;
  workspaces: { id: string; name: string }[];
  handle: string;
  headers: Headers;
}

export function consentPage({ client, person, workspaces, handle, headers }: Consent): Promise<Response> {
  const readOnly = client.scope.includes("read") && !client.scope.includes("edit");
  const body = html`<p>
      ${client.clientDomain ? html`It is published by <b>${client.clientDomain}</b>.` : "Its name is its own claim."} It
      will act for ${person}, and its access goes to <b>${client.redirectHost}</b>.
      ${client.redirectIsLoopback && "That is an app on this computer: go on only if you have just started it."}
    </p>
    <form method="post">
      <input type="hidden" name="handle" value="${handle}" />
      <label class="field">
        <span class="title">Workspace</span>
        <select name="workspace">
          ${workspaces.map(({ id, name }) => html`<option value="${id}">${name}</option>`)}
        </select>
      </label>
      <fieldset>
        <legend>Access</legend>
        <label>
          <input type="radio" name="access" value="edit" ${!readOnly && "checked"} />
          Edit: change and run pipelines, add datasets
        </label>
        <label>
          <input type="radio" name="access" value="read" ${readOnly && "checked"} />
          Read: see pipelines, runs and rows
        </label>
      </fieldset>
      <label class="field">
        <span class="title">Largest budget for a run, in dollars</span>
        <input type="number" name="ceiling" value="5" min="0" step="any" required />
        <small>You can revoke the connection in Settings at any time.</small>
      </label>
      <div class="buttons">
        <button name="decision" value="allow">Allow</button>
        <button name="decision" value="deny" formnovalidate>Deny</button>
      </div>
    </form>`;
  // A policy cannot name an IPv6 host.
  const { origin, protocol } = new URL(client.redirectUri);
  return page(`Connect ${client.clientName}?`, body, { headers }, origin.includes("[") ? protocol : origin);
}
