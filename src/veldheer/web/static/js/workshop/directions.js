/** A move's `directions` as a set of ways that can be switched on and off, and back as words. */

import { vocabulary } from "./store.js";

/** @import {Move} from "./types" */

const { compass, relative, groups } = vocabulary;
const ARROWS = "arrows";

/** @typedef {{ways: number[], isRelative: boolean, followsArrows: boolean}} Directions */

/**
 * @param {Move} move
 * @param {boolean} isUsuallyRelative for words that do not tell
 * @returns {Directions}
 */
export function directionsOf(move, isUsuallyRelative) {
  const given = [move.directions ?? []].flat();
  const words = given.flatMap((word) => groups[word] ?? word);
  const hasAny = (/** @type {string[]} */ kind) => given.some((word) => kind.includes(word));
  return {
    ways: compass.flatMap((word, way) =>
      words.includes(word) || words.includes(relative[way]) ? [way] : [],
    ),
    isRelative: hasAny(relative) || (!hasAny(compass) && isUsuallyRelative),
    followsArrows: words.includes(ARROWS),
  };
}

/** @param {number[]} ways */
export const groupOf = (ways) =>
  Object.keys(groups).find(
    (name) =>
      groups[name].join() ===
      [...ways]
        .sort()
        .map((way) => compass[way])
        .join(),
  );

/**
 * Undefined if there are none.
 * @param {Directions} directions
 */
export function wordsFor({ ways, isRelative, followsArrows }) {
  const each = [...ways].sort().map((way) => (isRelative ? relative : compass)[way]);
  const words = [groupOf(ways) ?? each, followsArrows ? ARROWS : []].flat();
  return /** @type {Move["directions"]} */ (words.length > 1 ? words : words[0]);
}
