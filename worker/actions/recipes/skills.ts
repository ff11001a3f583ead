import { z } from "zod";
import { skillFolder, skills } from "../../skills/index.ts";
import { action } from "../action.ts";
import { listOf } from "../shapes.ts";

export const listSkills = action({
  name: "list_skills",
  summary: "The skills that teach an agent to build pipelines.",
  route: "GET /api/skills",
  access: "public",
  input: z.object({}),
  output: listOf(z.object({ name: z.string(), description: z.string(), text: z.string() })),
  run: async () => ({ items: skills.map(({ name, description, text }) => ({ name, description, text })) }),
});

export const downloadSkills = action({
  name: "download_skills",
  summary: "The skills with their recipes, as a zip in Agent Skills format.",
  route: "GET /api/skills/download",
  access: "public",
  input: z.object({
    skill: z
      .enum(skills.map(({ name }) => name))
      .optional()
      .describe("Only this one, for a client that takes one skill a zip."),
  }),
  output: "application/zip",
  async run({ skill }) {
    const { makeZip } = await import("client-zip");
    const files = Object.entries(skillFolder()).map(([name, input]) => ({ name, input }));
    return new Response(makeZip(files.filter(({ name }) => !skill || name.startsWith(`${skill}/`))), {
      headers: {
        "Content-Type": "application/zip",
        "Content-Disposition": `attachment; filename="sluice-${skill ?? "skills"}.zip"`,
      },
    });
  },
});
