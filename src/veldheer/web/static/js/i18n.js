/** @type {Record<string, string>} */
const strings = JSON.parse(document.getElementById("strings")?.textContent ?? "{}");

/**
 * The text in the reader's language. The catalogue is collected from calls with a literal.
 * @param {string} english
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function t(english, values = {}) {
  const template = Object.hasOwn(strings, english) ? (strings[english] ?? english) : english;
  return template.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
