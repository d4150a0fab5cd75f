// Generates the page's types in build/types/, from OpenAPI and the definition's JSON Schema.
// It asks the project's Python for both, so the core must have been built.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/**
 * Rewrites what the generator misreads in pydantic's schemas.
 * @param {string} key
 * @param {any} node
 */
function adapted(key, node) {
  // Each field's title would become a type of its own.
  if (key === "title" && typeof node === "string") return undefined;
  if (key === "$ref") return node.replace("#/components/schemas/", "#/$defs/");
  if (node?.prefixItems) return { ...node, items: node.prefixItems };
  // A list whose length may vary between bounds would become a union of tuples.
  if (node?.type === "array" && node.minItems !== node.maxItems) {
    delete node.minItems;
    delete node.maxItems;
  }
  if (node?.propertyNames?.enum) {
    /** @type {string[]} */
    const keys = node.propertyNames.enum;
    const properties = Object.fromEntries(keys.map((name) => [name, node.additionalProperties]));
    return { ...node, properties, required: keys, additionalProperties: false };
  }
  return node;
}

const printed = execFileSync(".venv/bin/python", ["scripts/page_schemas.py"], { encoding: "utf8" });
const { models, definition } = JSON.parse(printed, adapted);
// The server also sends the fields that have a default. OpenAPI leaves out a default of null.
for (const model of Object.values(models)) {
  model.required = Object.entries(model.properties ?? {})
    .filter(([name, field]) => model.required?.includes(name) || "default" in field || field.anyOf)
    .map(([name]) => name);
}

const options = { additionalProperties: false, unreachableDefinitions: true, format: false };
const server = { type: "object", $defs: models };
mkdirSync("build/types", { recursive: true });
writeFileSync("build/types/server.d.ts", await compile(server, "Server", options));
writeFileSync("build/types/definition.d.ts", await compile(definition, "Definition", options));
