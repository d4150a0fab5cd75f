/** Asks the server for a playtest, and follows it to its report. */

import { t } from "../../i18n.js";

/**
 * @import { PlaytestOrder, PlaytestProgress, PlaytestReport, PlaytestWaiting } from "#server"
 * @typedef {Pick<PlaytestOrder, "games" | "nodes"> & Partial<Pick<PlaytestOrder, "quick">>} Size
 * @typedef {Size & Pick<PlaytestOrder, "text" | "against">} Order
 */

/**
 * @param {Order} order
 * @param {AbortSignal} signal
 * @param {(news: PlaytestWaiting | PlaytestProgress) => void} onNews
 * @returns {Promise<PlaytestReport>}
 */
export async function runPlaytest(order, signal, onNews) {
  const unreachable = () => {
    throw new Error(t("The server cannot be reached."));
  };
  const response = await fetch("/api/playtests", {
    method: "POST",
    headers: {
      "Accept-Language": document.documentElement.lang,
      "Content-Type": "application/json",
    },
    body: JSON.stringify(order),
    signal,
  }).catch(unreachable);
  if (!response.ok || !response.body) {
    throw new Error((await response.json().catch(unreachable)).detail);
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return unreachable();
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter((each) => each.startsWith("data: "))) {
      const news = JSON.parse(line.slice("data: ".length));
      if (news.event === "report") return news;
      if (news.event === "error") throw new Error(news.detail);
      onNews(news);
    }
  }
}
