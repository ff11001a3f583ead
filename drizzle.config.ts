import { defineConfig } from "drizzle-kit";

// `STORE` names a folder of worker/storage/tables. Accounts live in D1, the others in Durable Objects.
const store = process.env.STORE ?? "accounts";
const tables = "./worker/storage/tables";

export default defineConfig({
  dialect: "sqlite",
  out: `./drizzle/${store}`,
  ...(store === "accounts"
    ? { schema: `${tables}/accounts/*.ts` }
    : { schema: [`${tables}/${store}/*.ts`, `${tables}/timers.ts`], driver: "durable-sqlite" }),
});
