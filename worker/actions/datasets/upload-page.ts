import { html } from "hono/html";
import { htmlPage } from "../../auth/page.ts";

const STYLE = `
  :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
  main { max-width: 34rem; margin: 15vh auto; padding: 0 1rem; }
  h1 { font-size: 1.3rem; overflow-wrap: anywhere; }
  input { box-sizing: border-box; width: 100%; padding: 3rem 1.5rem; border: 1px dashed GrayText; border-radius: 8px; font: inherit; }
  ul { padding: 0; list-style: none; }
  li { margin: 0.5rem 0; white-space: pre-line; overflow-wrap: anywhere; }
  .failed { color: light-dark(#b42318, #f97066); }`;

/** The first file that is read does what the link is for. The rest are added to it. */
const SCRIPT = `
  const picker = document.querySelector("input");
  let add = false;
  picker.onchange = async () => {
    picker.disabled = true;
    for (const file of picker.files) {
      const line = document.querySelector("ul").appendChild(document.createElement("li"));
      line.textContent = file.name + ": uploading…";
      const query = new URLSearchParams({ filename: file.name, add });
      const reply = await fetch("?" + query, { method: "PUT", body: file })
        .then((response) => response.json())
        .catch(() => ({ error: { message: file.name + ": The upload broke off, or the file is too large." } }));
      line.className = reply.error || reply.failed.length ? "failed" : "";
      line.textContent = reply.error?.message ?? [
        file.name + ": done. The dataset has " + reply.rows.toLocaleString() + (reply.rows === 1 ? " row." : " rows."),
        ...reply.failed.map(({ name, message }) => "Not read: " + name + ". " + message),
        ...reply.notes,
      ].join("\\n");
      add ||= !reply.error;
    }
    picker.disabled = false;
    picker.value = "";
  };`;

/** The page behind an upload link, which needs no sign-in. */
export function uploadPage(dataset: string, add: boolean): Promise<Response> {
  // prettier-ignore
  const body = html`<p><label for="files">Choose or drop files of up to 100 MiB each. They ${add ? "are added to" : "become the rows of"} this dataset. Then go back to your agent.</label></p>
<input id="files" type="file" multiple>
<ul aria-live="polite"></ul>`;
  return htmlPage(
    { title: `Upload to ${dataset}`, body, style: STYLE, script: SCRIPT, policy: "connect-src 'self'" },
    { headers: { "Referrer-Policy": "same-origin" } },
  );
}
