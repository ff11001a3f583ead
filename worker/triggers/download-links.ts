import { z } from "zod";
import { signLink } from "../auth/links.ts";

const LASTS_SECONDS = 86_400;

export const downloadClaims = z.object({
  purpose: z.literal("download"),
  workspace: z.string(),
  pipeline: z.string(),
  run: z.string(),
  node: z.string(),
  /** The webhook or notice that it was given to, and ends with. */
  hook: z.string(),
  madeAt: z.number(),
});

/** A link for each node, which needs no credentials. */
export async function downloadLinks(
  env: Env,
  of: Omit<z.output<typeof downloadClaims>, "purpose" | "node" | "madeAt">,
  nodes: string[],
): Promise<Record<string, string>> {
  const link = async (node: string) =>
    [
      node,
      `${env.PUBLIC_ORIGIN}/api/downloads/${await signLink(env, { purpose: "download", ...of, node, madeAt: Date.now() }, LASTS_SECONDS)}`,
    ] as const;
  return Object.fromEntries(await Promise.all(nodes.map(link)));
}
