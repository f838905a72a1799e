// node pack.js STAGE OUT: copies Pyodide to OUT, and runs pack.py inside it.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const [stage, out] = process.argv.slice(2).map((path) => resolve(path));
const fromPyodide = (name) => new URL(`../node_modules/pyodide/${name}`, import.meta.url);

for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]) {
  copyFileSync(fromPyodide(name), resolve(out, name));
}
const { info } = JSON.parse(readFileSync(fromPyodide("pyodide-lock.json"), "utf8"));
writeFileSync(resolve(out, "pyodide-lock.json"), JSON.stringify({ info, packages: {} }));

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/stage", stage);
pyodide.mountNodeFS("/out", out);
try {
  pyodide.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message); // or Node would print a megabyte of Pyodide's source
  process.exit(1);
}
