// What went wrong: a refusal, or the notice at the top while the server is away or cannot store.
import { ApiError } from "../api.js";
import { t } from "../i18n.js";
import { byId, messageOf, setText } from "../page.js";

const RETRY_MS = 1000;
/** The server is there, and says why it cannot do this now. */
export const TRY_LATER = [429, 503];
/** No answer came, or a proxy answered for a server that is away. */
const UNANSWERED = [0, 502, 504];

/** @type {Map<unknown, string>} */
const troubles = new Map();

/** @param {unknown} error */
export const showError = (error) => setText(byId("game-error"), messageOf(error));

export const lostText = () => t("The connection is lost. Trying again…");

/**
 * The notice stays until every source has withdrawn its trouble.
 * @param {unknown} source
 * @param {string} text empty to withdraw it
 */
export function setTrouble(source, text) {
  if (text) troubles.set(source, text);
  else troubles.delete(source);
  setText(byId("connection"), [...troubles.values()].at(-1) ?? "");
}

/**
 * Repeats a request until the server answers it. Only for those that are safe to repeat.
 * @template T
 * @param {() => Promise<T>} request
 * @returns {Promise<T>}
 */
export async function untilAnswered(request) {
  try {
    for (;;) {
      try {
        return await request();
      } catch (error) {
        const status = error instanceof ApiError ? error.status : -1;
        if (TRY_LATER.includes(status)) setTrouble(request, messageOf(error));
        else if (UNANSWERED.includes(status)) setTrouble(request, lostText());
        else throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  } finally {
    setTrouble(request, "");
  }
}
