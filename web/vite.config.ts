import { defineConfig } from "vite";
import { offline } from "./building/offline.ts";

export default defineConfig({
  base: "./",
  publicDir: "../build/web/public",
  build: { outDir: "../build/site", emptyOutDir: true, license: { fileName: "licences.txt" } },
  worker: { format: "es" },
  plugins: [offline()],
});
