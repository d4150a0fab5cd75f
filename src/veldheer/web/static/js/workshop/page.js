/** Telling the designer what went wrong, and naming things in their language. */

import { byId, capitalised, messageOf, setText } from "../page.js";
import { table, vocabulary } from "./store.js";

/** @import {Side, Texts} from "./types" */

/** @type {Side[]} */
export const SIDES = ["white", "black"];

/** @param {unknown} error */
export function showProblem(error, id = "problem") {
  setText(byId(id), messageOf(error));
  if (error) byId(id).scrollIntoView({ block: "nearest" });
}

/** @param {string} text */
export const showNotice = (text) => setText(byId("notice"), text);

/** @param {number} milliseconds */
export const when = (milliseconds) =>
  new Date(milliseconds).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });

/**
 * Runs what the user asked for, and shows why if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action, id = "problem") {
  showProblem("", id);
  try {
    await action();
  } catch (error) {
    showProblem(error, id);
  }
}

/** @param {Texts} texts */
export const translated = (texts) =>
  texts[document.documentElement.lang] ?? Object.values(texts)[0];

/** Of a piece or figure, without its article. @param {{name: Texts} | undefined} entry */
export const nameOf = (entry) =>
  entry ? translated(entry.name).replace(/^(the|de|het) /, "") : "?";

/** @param {Side} side */
export const sideName = (side) =>
  capitalised(translated(table().sides?.[side]?.name ?? vocabulary.names[side]));
