// Runs the worker's ranking without a browser. Reads {index, queries}; writes each query's hits.
import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../../site_templates/search/engine/", import.meta.url);
const scripts = readdirSync(folder).filter((name) => name.endsWith(".js"));
const code = scripts.sort().map((name) => readFileSync(new URL(name, folder), "utf8"));
const SymbolIndex = new Function(`${code.join("\n")}; return SymbolIndex`)();

const { index: script, queries } = JSON.parse(readFileSync(0, "utf8"));
const index = new SymbolIndex(new Function("reforgeData", `return ${script}`)((file) => file));
const hitsOf = (query) => index.search(index.parse(query));
console.log(JSON.stringify(queries.map((query) => hitsOf(query).map(({ entry, at, heir, isOutside }) => ({ entry, at, heir, isOutside })))));
