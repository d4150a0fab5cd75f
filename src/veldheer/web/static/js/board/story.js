/** What just happened, in the server's sentences, beside the turn's code. */

import { t } from "../i18n.js";
import { make } from "../page.js";
import { moveCode } from "./notation.js";

/**
 * @typedef {object} Told
 * @property {Drawing} drawing
 * @property {Story} [story] of the turn under way, or the last one
 * @property {Story} [earlier] of the reader's own turn, whose news a quick reply must not wipe out
 * @property {Story} [hint]
 */

/** @type {WeakMap<HTMLElement, {drawing: Drawing, key: string}>} */
const shown = new WeakMap();

/** @param {Story} [story] */
const newsOf = (story) => story?.lines.filter(({ is_news }) => is_news) ?? [];

/** The effects to mark on the board: those that are told. @param {Told} told */
export const linesOf = ({ earlier, story, hint }) =>
  hint ? [] : [...newsOf(earlier), ...(story?.lines ?? [])];

/**
 * @param {Story | null | undefined} story
 * @param {Story | null} [said] lines that need no saying again
 */
export function wordsOf(story, said) {
  const texts = (story?.lines ?? []).map(({ text }) => text);
  return texts.filter((text) => !said?.lines.some((line) => line.text === text)).join(" ");
}

/**
 * @param {HTMLElement} element
 * @param {Told} told
 */
export function showStory(element, { drawing, story, earlier, hint }) {
  const key = JSON.stringify([story, earlier, hint]);
  if (shown.get(element)?.key === key && shown.get(element)?.drawing === drawing) return;
  shown.set(element, { drawing, key });
  const turns = hint
    ? [told(drawing, hint, hint.lines, t("Hint:"))]
    : [told(drawing, earlier, newsOf(earlier)), told(drawing, story, story?.lines ?? [])];
  element.replaceChildren(...turns.flat());
  element.classList.toggle("has-news", element.querySelector(".is-news") !== null);
  element.classList.toggle("is-hint", Boolean(hint));
  element.scrollTop = 0;
}

/**
 * @param {Drawing} drawing
 * @param {Story | undefined} story
 * @param {Story["lines"]} lines
 */
function told(drawing, story, lines, label = "") {
  if (!story || !lines.length) return [];
  const turn = make("span", "story-turn");
  if (label) turn.append(make("strong", "story-label", label), " ");
  if (story.san) turn.append(moveCode(drawing, story.san, story.color), " ");
  for (const { rule, text, is_news } of lines) {
    const line = make("span", is_news ? "is-news" : "", text);
    line.dataset.rule = rule;
    turn.append(line, " ");
  }
  return [turn];
}
