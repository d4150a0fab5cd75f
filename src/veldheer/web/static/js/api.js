import { t } from "./i18n.js";

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server could not be reached
   * @param {string} message in the reader's language
   * @param {string | null} [runningGame] the reader's own game, if that keeps the engine away
   */
  constructor(status, message, runningGame = null) {
    super(message);
    this.status = status;
    this.runningGame = runningGame;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [token] of a seat
 * @returns {Promise<any>}
 */
export async function api(method, path, body, token) {
  const headers = new Headers({ "Accept-Language": document.documentElement.lang });
  const hasBody = body !== undefined && body !== null;
  if (hasBody) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  let response;
  let answer;
  try {
    response = await fetch(path, { method, headers, body: hasBody ? JSON.stringify(body) : null });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError(response?.status ?? 0, t("The server cannot be reached."));
  }
  if (!response.ok) throw new ApiError(response.status, answer.detail, answer.running_game);
  return answer;
}
