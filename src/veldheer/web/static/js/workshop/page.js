/** Notices for the designer, and naming things in their language. */

import { byId, capitalised, setText } from "../page.js";
import { table, vocabulary } from "./store.js";

/** @import {Side, Texts} from "./types" */

/** @type {Side[]} */
export const SIDES = ["white", "black"];

/** @param {string} text */
export const showNotice = (text) => setText(byId("notice"), text);

/** @param {Texts} texts */
export const translated = (texts) =>
  texts[document.documentElement.lang] ?? Object.values(texts)[0];

/** Of a piece or figure, without its article. @param {{name: Texts} | undefined} entry */
export const nameOf = (entry) =>
  entry ? translated(entry.name).replace(/^(the|de|het) /, "") : "?";

/** @param {Side} side */
export const sideName = (side) =>
  capitalised(translated(table().sides?.[side]?.name ?? vocabulary.names[side]));
