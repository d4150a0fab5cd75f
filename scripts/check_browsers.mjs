// Fails on CSS and scripts that the oldest supported browsers lack, by MDN's compatibility data.
// Run as `node scripts/check_browsers.mjs [FOLDER]`. package.json names those browsers.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse as parseScript } from "acorn";
import { full } from "acorn-walk";
import { parse as parseStyles, walk } from "css-tree";

/** @typedef {Record<string, any>} Feature MDN's entry, with its parts by name */
/** @typedef {(line: number, name: string, ...features: (Feature | undefined)[]) => void} Use */

const require = createRequire(import.meta.url);
const { api, css, javascript } = require("@mdn/browser-compat-data");
/** @type {Record<string, string>} */
const OLDEST = require("../package.json").oldestBrowsers;

const ALLOWED = new Set([
  // These only add polish.
  ...["cursor", "resize", "field-sizing", "scrollbar-width", "text-decoration: dotted"],
  ...["mask-image", "-webkit-tap-highlight-color", "-webkit-touch-callout"],
  // These stand beside a fallback, or are tested for.
  ...["font-family: ui-monospace", "user-select", "navigator.share", "navigator.userActivation"],
  // Older Safari lacks these in a flex container, but has them in a grid.
  ...["align-content: start", "align-content: end"],
]);

/**
 * @param {Feature} feature
 * @returns {string[]} the oldest browsers that lack it
 */
function lacking(feature) {
  const isThere = (/** @type {Feature} */ support, /** @type {string} */ oldest) =>
    support.version_added &&
    !support.flags &&
    !support.prefix &&
    !support.alternative_name &&
    support.version_added.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;
  return Object.entries(OLDEST)
    .filter(
      ([name, oldest]) =>
        ![feature.__compat.support[name]].flat().some((each) => isThere(each, oldest)),
    )
    .map((browser) => browser.join(" "));
}

/**
 * @param {Feature} group
 * @returns {[string, Feature][]}
 */
const partsOf = (group) => Object.entries(group).filter(([name]) => name !== "__compat");

/**
 * @param {[string, Feature][]} entries
 * @returns {(name: string) => Feature[]}
 */
function byName(entries) {
  const found = new Map();
  for (const [name, feature] of entries) found.set(name, [...(found.get(name) ?? []), feature]);
  return (name) => found.get(name) ?? [];
}

// MDN groups some units, and then names them only in the description.
const units = byName(
  partsOf(css.types.length).flatMap(([name, feature]) =>
    [name, ...(feature.__compat.description?.match(/(?<=<code>)\w+/g) ?? [])].map((unit) => [
      unit,
      feature,
    ]),
  ),
);
const functions = byName(partsOf(css.types).flatMap((type) => [type, ...partsOf(type[1])]));
const globals = { ...api, ...javascript.builtins };
const members = byName(
  Object.values(globals)
    .flatMap(partsOf)
    .map(([name, part]) => [name.replace("_static", ""), part]),
);
const INSTANCES = { navigator: api.Navigator, document: api.Document, window: api.Window };

/**
 * @param {string} text
 * @param {Use} use
 */
function readStyles(text, use) {
  walk(parseStyles(text, { positions: true, parseCustomProperty: true }), function (node) {
    const line = node.loc?.start.line;
    const property = css.properties[this.declaration?.property];
    if (node.type === "Declaration") use(line, node.property, css.properties[node.property]);
    if (node.type === "Identifier" && property && !ALLOWED.has(this.declaration.property)) {
      use(line, `${this.declaration.property}: ${node.name}`, property[node.name]);
    }
    if (node.type === "Dimension") use(line, node.unit, ...units(node.unit));
    if (node.type === "Function") use(line, `${node.name}()`, ...functions(node.name));
    if (node.type === "Atrule") use(line, `@${node.name}`, css["at-rules"][node.name]);
    if (node.type === "FeatureRange") use(line, "a range", css["at-rules"].media.range_syntax);
    if (node.type.startsWith("Pseudo")) use(line, `:${node.name}`, css.selectors[node.name]);
    // The parser leaves a nested rule raw, unless it starts with an ampersand.
    const isNested =
      this.rule && !this.declaration && ["Rule", "Atrule", "Raw"].includes(node.type);
    if (isNested) use(line, "nesting", css.selectors.nesting);
  });
}

/**
 * @param {Feature} script
 * @param {Set<string>} ownNames
 * @param {Use} use
 */
function readScript(script, ownNames, use) {
  full(script, (node) => {
    const { line } = node.loc.start;
    if (node.type === "StaticBlock") {
      use(line, "a static block", javascript.classes.static.initialization_blocks);
    }
    if (/\(\?<[=!]/.test(node.regex?.pattern ?? "")) {
      use(line, "a lookbehind", javascript.regular_expressions.lookbehind_assertion);
    }
    if (node.type === "Identifier" && !ownNames.has(node.name)) {
      use(line, node.name, globals[node.name] ?? api.Window[node.name]);
    }
    if (node.type === "MemberExpression" && !node.computed) {
      const [owner, { name }] = [node.object.name, node.property];
      const known = ownNames.has(owner) ? undefined : (INSTANCES[owner] ?? globals[owner]);
      if (known) use(line, `${owner}.${name}`, known[`${name}_static`] ?? known[name]);
    }
    // Without types, a method is known to be too new only if it is so on everything that has it.
    const method = node.type === "CallExpression" && !node.callee.computed && node.callee.property;
    if (method?.type === "Identifier" && !ownNames.has(method.name)) {
      use(line, `${method.name}()`, ...members(method.name));
    }
  });
}

/**
 * @param {Feature[]} scripts
 * @returns {Set<string>} what they define themselves, which may be spelled as a browser's feature
 */
function namesIn(scripts) {
  const names = new Set();
  for (const script of scripts) {
    full(script, (node) => {
      names.add((node.id ?? node.key ?? node.local)?.name);
      for (const parameter of node.params ?? []) names.add(parameter.name);
    });
  }
  return names;
}

const folder = process.argv[2] ?? "src/veldheer/web/static";
const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const scripts = new Map(
  files
    .filter((file) => file.endsWith(".js"))
    .map((file) => [
      file,
      parseScript(readFileSync(file, "utf8"), {
        ecmaVersion: 2022,
        sourceType: "module",
        locations: true,
      }),
    ]),
);
const ownNames = namesIn([...scripts.values()]);

for (const file of files) {
  /** @type {Use} */
  const use = (line, name, ...features) => {
    const gaps = features.filter((feature) => feature?.__compat).map(lacking);
    if (ALLOWED.has(name) || !gaps.length || gaps.some((gap) => !gap.length)) return;
    console.error(`${file}:${line}: ${name} is too new for ${gaps[0].join(", ")}`);
    process.exitCode = 1;
  };
  if (file.endsWith(".css")) readStyles(readFileSync(file, "utf8"), use);
  if (scripts.has(file)) readScript(scripts.get(file), ownNames, use);
}
