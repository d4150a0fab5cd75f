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

export const unreachable = (status = 0) => new ApiError(status, t("The server cannot be reached."));

/**
 * Rejects with the server's reason if it refuses.
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, token?: string, signal?: AbortSignal}} options with a seat's token
 */
export async function request(method, path, { body, token, signal }) {
  const headers = new Headers({ "Accept-Language": document.documentElement.lang });
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const json = body ? JSON.stringify(body) : null;
  const response = await arrived(fetch(path, { method, headers, body: json, signal }));
  if (response.ok) return response;
  const { detail, running_game } = await arrived(response.json(), response.status);
  throw new ApiError(response.status, detail, running_game);
}

/**
 * Says in the reader's words if an answer does not come, or breaks off.
 * @template T
 * @param {Promise<T>} answer
 */
export const arrived = (answer, status = 0) =>
  answer.catch(() => Promise.reject(unreachable(status)));

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [token] of a seat
 */
export async function api(method, path, body, token) {
  const response = await request(method, path, { body, token });
  return response.status === 204 ? null : arrived(response.json(), response.status);
}

/**
 * @param {Partial<import("#server").Line>} line
 * @param {string} [routes] where to ask
 * @returns {Promise<Position>}
 */
export const fetchPosition = (line, routes = "/api") => api("POST", `${routes}/position`, line);
