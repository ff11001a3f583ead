import { z } from "zod";
import { imageType } from "../../formats/images.ts";
import { notFound } from "../../pipeline/refusal.ts";
import { Bucket, isFileKey } from "../../storage/bucket.ts";
import { disposition } from "../../storage/datasets/download.ts";
import { action } from "../action.ts";

export const getFile = action({
  name: "get_file",
  summary:
    "Gives a file or image that a row refers to. Only a plain picture is shown in place; all else is downloaded.",
  route: "GET W/file",
  access: "viewer",
  input: z.object({ key: z.string().describe("The reference's `$file`."), name: z.string().max(1000).default("file") }),
  output: "application/octet-stream",
  async run({ key, name }, { env, workspace }) {
    const bucket = new Bucket(env, workspace);
    const [head, object] = isFileKey(key)
      ? await Promise.all([bucket.open(key, { offset: 0, length: 16 }).catch(() => null), bucket.open(key)])
      : [];
    if (!object) throw notFound("file");
    // The type comes from the bytes, never from the row, which anyone may have written (T4).
    const image = head && imageType(await head.bytes());
    return new Response(object.body, {
      headers: {
        "Content-Type": image ?? "application/octet-stream",
        "Content-Disposition": disposition(image ? "inline" : "attachment", name),
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Cache-Control": "private, max-age=3600",
      },
    });
  },
});
