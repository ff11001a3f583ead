import { drizzle } from "drizzle-orm/d1";

export const accountsDb = (env: Env) => drizzle(env.DB);
