import { z } from "zod";

const portName = z.string().regex(/^[A-Za-z_][\w-]{0,39}$/);

/** The parameter that gives a node its output ports. */
export const byPort = <T extends z.ZodType>(value: T, description: string) =>
  z
    .record(portName, value, {
      error: ({ code }) =>
        code === "invalid_key"
          ? "A port's name starts with a letter, and has only letters, digits, `_` and `-`"
          : undefined,
    })
    .refine((ports) => Object.keys(ports).length <= 30, "There may be at most 30 ports")
    .describe(description);
