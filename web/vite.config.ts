import adapter from "@sveltejs/adapter-static";
import { sveltekit } from "@sveltejs/kit/vite";
import { defineConfig, type ProxyOptions } from "vite";

/** Where `npm start` is serving, for `vite dev`. */
const worker = process.env.SLUICE_URL ?? "http://127.0.0.1:8787";

// The Worker refuses a foreign Origin. Only the dev server's own is rewritten, so other sites are still refused.
const toWorker: ProxyOptions = {
  target: worker,
  changeOrigin: true,
  ws: true,
  bypass({ headers }) {
    if (headers.origin === `http://${headers.host}`) headers.origin = worker;
  },
};

export default defineConfig({
  plugins: [
    sveltekit({
      adapter: adapter({ pages: "../.build/web", fallback: "index.html" }),
      // Frame protection cannot be set from a page, and is in static/_headers.
      csp: {
        mode: "hash",
        directives: {
          "default-src": ["none"],
          "script-src": ["self"],
          // The canvas, CodeMirror and floating menus set styles at run time.
          "style-src": ["self", "unsafe-inline"],
          "img-src": ["self", "data:", "blob:"],
          "font-src": ["self"],
          "connect-src": ["self"],
          "form-action": ["self"],
          "base-uri": ["none"],
        },
      },
    }),
  ],
  // The top-level `cookie` package is an older one than SvelteKit needs, so its own copy is bundled.
  ssr: { noExternal: ["cookie"] },
  build: {
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // Left alone, each icon and small component is a request of its own.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "ui", test: /@lucide|src\/lib\/(ui\/|api\/|format)/ }] } },
    },
  },
  server: { host: "127.0.0.1", proxy: { "/api": toWorker }, fs: { allow: [".", "../worker", "../node_modules"] } },
});
