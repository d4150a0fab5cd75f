/** The server gives no advice that would help in an online game that is still being played. */

import { ApiError } from "../api.js";
import { t } from "../i18n.js";
import { capitalised, make } from "../page.js";

const FORBIDDEN = 403;

/**
 * Returns the error if it is that refusal, and throws any other.
 * @param {unknown} error
 */
export function fairPlayRefusal(error) {
  if (isFairPlayRefusal(error)) return error;
  throw error;
}

/**
 * @param {unknown} error
 * @returns {error is ApiError}
 */
export const isFairPlayRefusal = (error) => error instanceof ApiError && error.status === FORBIDDEN;

/**
 * With a link to the running game, for those who play in it.
 * @param {ApiError} refusal
 */
export function refusalInWords({ message, runningGame }) {
  if (!runningGame) return [capitalised(message)];
  const link = make("a", "", t("Go to that game"));
  link.href = `/games/${encodeURIComponent(runningGame)}`;
  return [`${capitalised(message)}. `, link];
}
