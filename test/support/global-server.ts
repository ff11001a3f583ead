import { startServer } from "./server.ts";

/** One server for all files of a project. Each test signs up a workspace of its own. */
export default async function setup() {
  if (process.env.SLUICE_TEST_URL) return undefined;
  const server = await startServer();
  process.env.SLUICE_TEST_URL = server.url;
  return server.stop;
}
