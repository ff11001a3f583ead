import { z } from "zod";

const text = z.string();
const email = z.email();

/** The routes of better-auth that are served, below /api/auth. One with a `body` is a POST, and any other a GET. */
export const AUTH_ROUTES: Record<string, { summary: string; body?: z.ZodRawShape }> = {
  "/sign-up/email": {
    summary: "Makes an account and its personal workspace, and signs it in. It also accepts an invitation's token.",
    body: { name: text, email, password: text, invitation: text.optional() },
  },
  "/sign-in/email": { summary: "Signs in, by setting the session cookie.", body: { email, password: text } },
  "/sign-in/social": {
    summary: "Gives the URL at which to sign in with GitHub.",
    body: { provider: z.literal("github"), callbackURL: text.optional() },
  },
  "/callback/github": { summary: "Where GitHub sends the browser back to." },
  "/sign-out": { summary: "Ends the session.", body: {} },
  "/get-session": { summary: "Gives the account that is signed in, or null." },
  "/update-user": { summary: "Renames the account.", body: { name: text } },
  "/change-password": {
    summary: "Changes the password, and ends the account's other sessions.",
    body: { currentPassword: text, newPassword: text },
  },
  "/request-password-reset": { summary: "Emails a recovery link, if the address has an account.", body: { email } },
  "/reset-password": {
    summary: "Sets a password, with a recovery link's token.",
    body: { token: text, newPassword: text },
  },
  "/send-verification-email": { summary: "Emails a link that confirms the address.", body: { email } },
  "/verify-email": { summary: "Where that link leads." },
};
