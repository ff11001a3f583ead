import { defineConfig } from "vitest/config";

// The Worker's bundler imports Markdown as text, and so do the tests.
const markdown = {
  name: "markdown-as-text",
  transform: (text: string, id: string) => (id.endsWith(".md") ? `export default ${JSON.stringify(text)}` : undefined),
};

const served = { testTimeout: 120_000, hookTimeout: 120_000, globalSetup: "test/support/global-server.ts" };

export default defineConfig({
  plugins: [markdown],
  test: {
    // Most tests wait on a server, so a second worker pays even on two cores.
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["test/unit/**/*.test.ts"], isolate: false, testTimeout: 60_000 },
      },
      { extends: true, test: { name: "worker", include: ["test/worker/**/*.test.ts"], ...served } },
      { extends: true, test: { name: "deploy", include: ["test/deploy/*.test.ts"], testTimeout: 300_000 } },
      {
        extends: true,
        test: { name: "browser", include: ["test/browser/**/*.test.ts"], fileParallelism: false, ...served },
      },
    ],
  },
});
