import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { betterAuth } from "better-auth/minimal";
import { Refusal } from "../pipeline/refusal.ts";
import { log, logError } from "../storage/log.ts";
import { accounts, sessions, users, verifications } from "../storage/tables/accounts/sign-in.ts";
import { COOKIE_PREFIX } from "./credentials.ts";
import { accountsDb } from "./database.ts";
import { acceptInvitation, findInvitation } from "./invitations.ts";
import { createWorkspace, evictEverywhere } from "./workspaces.ts";

const instances = new WeakMap<Env, ReturnType<typeof configure>>();

export const authOf = (env: Env) => instances.get(env) ?? instances.set(env, configure(env)).get(env)!;

/** Sign-up may carry the token of an invitation, which it then accepts. */
const invitationIn = (context: { body?: { invitation?: unknown } } | null): string | undefined =>
  typeof context?.body?.invitation === "string" ? context.body.invitation : undefined;

function configure(env: Env) {
  const { EMAIL, EMAIL_FROM: from, GITHUB_CLIENT_ID: clientId, GITHUB_CLIENT_SECRET: clientSecret } = env;
  const send =
    EMAIL && from
      ? async (to: string, subject: string, text: string) => void (await EMAIL.send({ from, to, subject, text }))
      : undefined;

  return betterAuth({
    baseURL: env.PUBLIC_ORIGIN,
    secret: env.AUTH_SECRET,
    database: drizzleAdapter(accountsDb(env), {
      provider: "sqlite",
      schema: { user: users, session: sessions, account: accounts, verification: verifications },
    }),
    telemetry: { enabled: false },
    // Its messages can quote addresses and queries.
    logger: {
      level: "error",
      log: (_level, _message, cause) => (cause instanceof Error ? logError("auth_failed", cause) : log("auth_refused")),
    },
    // Its own limiter counts in one isolate's memory; `handleAuth` counts in D1.
    rateLimit: { enabled: false },
    advanced: {
      cookiePrefix: COOKIE_PREFIX,
      // The HTTP layer refuses every foreign Origin. This check would also refuse scripts, which send none.
      disableCSRFCheck: true,
      ipAddress: { ipAddressHeaders: ["cf-connecting-ip"] },
    },
    onAPIError: { errorURL: `${env.PUBLIC_ORIGIN}/sign-in` },
    session: { expiresIn: 30 * 86_400 },
    verification: { storeIdentifier: "hashed" },
    emailAndPassword: {
      enabled: true,
      revokeSessionsOnPasswordReset: true,
      onPasswordReset: ({ user }) => evictEverywhere(env, user.id),
      sendResetPassword:
        send &&
        (({ user, token }) =>
          send(
            user.email,
            "Reset your Sluice password",
            `Choose a new password within an hour:\n\n${env.PUBLIC_ORIGIN}/reset?token=${token}\n\nIf you did not ask for this, ignore it.`,
          )),
    },
    emailVerification: send && {
      sendVerificationEmail: ({ user, url }) =>
        send(
          user.email,
          "Confirm your address for Sluice",
          `If you made this account and asked for this, confirm it:\n\n${url}`,
        ),
    },
    socialProviders: clientId && clientSecret ? { github: { clientId, clientSecret } } : {},
    // GitHub joins an existing account only if both sides have verified the address.
    account: { encryptOAuthTokens: true, accountLinking: { requireLocalEmailVerified: true, trustedProviders: [] } },
    user: {
      async validateUserInfo({ user, source }, context) {
        if (source.method === "oauth" && !user.emailVerified) {
          return { error: "email_not_verified", errorDescription: "Verify your address on GitHub first." };
        }
        if (source.action !== "create-user" || env.SIGN_UP !== "closed") return undefined;
        try {
          await findInvitation(env, invitationIn(context) ?? "");
          return undefined;
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          return {
            error: "sign_up_closed",
            errorDescription: "Sign-up is closed here. Ask a workspace's owner for an invitation.",
          };
        }
      },
    },
    databaseHooks: {
      user: {
        create: {
          async after({ id, name }, context) {
            const person = { kind: "person", id, name } as const;
            await createWorkspace(env, person, "Personal");
            const invitation = invitationIn(context);
            // The invitation's page says what is wrong with one that cannot be accepted.
            if (invitation)
              await acceptInvitation(env, invitation, person).catch(() => log("invitation_refused", { user: id }));
          },
        },
      },
    },
  });
}
