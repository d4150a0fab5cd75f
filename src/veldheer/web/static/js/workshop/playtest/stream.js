/** Asks the server for a playtest, and follows it to its report. */

import { arrived, request, unreachable } from "../../api.js";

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
  const response = await request("POST", "/api/playtests", { body: order, signal });
  if (!response.body) throw unreachable();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await arrived(reader.read());
    if (done) throw unreachable();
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
