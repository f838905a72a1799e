import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Plugin, transformWithOxc } from "vite";
import engine from "../src/generated/engine.json" with { type: "json" };

const SOURCE = "src/offline/service-worker.ts";

/** Once all else is built, writes the service worker with the list of the files to keep. */
export function offline(): Plugin {
  return {
    name: "offline",
    async writeBundle({ dir = "" }) {
      appendFileSync(join(dir, "licences.txt"), readFileSync("../build/web/licences.txt"));
      const names = readdirSync(dir, { recursive: true, encoding: "utf8" })
        .filter((name) => statSync(join(dir, name)).isFile())
        .sort();
      const digest = createHash("sha256");
      for (const name of names) digest.update(readFileSync(join(dir, name)));
      const canWait = (name: string) =>
        name.includes(".weights") && !name.endsWith(engine.usual_network);
      const release = {
        name: digest.digest("hex").slice(0, 12),
        atOnce: names.filter((name) => !canWait(name)),
        later: names.filter(canWait),
      };
      const { code } = await transformWithOxc(readFileSync(SOURCE, "utf8"), SOURCE);
      const script = `const RELEASE = ${JSON.stringify(release)};\n${code}`;
      writeFileSync(join(dir, "service-worker.js"), script);
    },
  };
}
