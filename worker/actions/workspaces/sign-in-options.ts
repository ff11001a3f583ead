import { z } from "zod";
import { action } from "../action.ts";

export const signInOptions = action({
  name: "get_sign_in_options",
  summary: "Says which ways of signing up, signing in and recovering a password the operator has set up",
  route: "GET /api/sign-in-options",
  access: "public",
  input: z.object({}),
  output: z.object({ signUp: z.boolean(), github: z.boolean(), email: z.boolean() }),
  run: async (_input, { env }) => ({
    signUp: env.SIGN_UP !== "closed",
    github: Boolean(env.GITHUB_CLIENT_ID),
    email: Boolean(env.EMAIL_FROM),
  }),
});
