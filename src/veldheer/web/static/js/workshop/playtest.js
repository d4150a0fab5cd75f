/** The editor's playtest: its size, a game to compare with, progress and the result. */

import { api } from "../api.js";
import { html } from "../board/dom.js";
import { t } from "../i18n.js";
import { messageOf } from "../page.js";
import { runPlaytest } from "./playtest_stream.js";
import { showSummary, worded } from "./playtest_summary.js";

const STYLES = "/static/css/playtest.css";
const SIZES = [
  { name: t("A first look: 100 quick games"), games: 100, nodes: 500 },
  { name: t("Normal: 400 games"), games: 400, nodes: 2000 },
  { name: t("Thorough: 1,000 games"), games: 1000, nodes: 2000 },
  { name: t("Deep: 200 games with longer thought"), games: 200, nodes: 20_000 },
];

/**
 * @param {HTMLElement} element
 * @param {() => Promise<string>} currentText the definition as TOML
 */
export function mountPlaytest(element, currentText) {
  if (!document.querySelector(`link[href="${STYLES}"]`)) {
    Object.assign(html("link", "", document.head), { rel: "stylesheet", href: STYLES });
  }
  const panel = html("div", "playtest", element);
  const about = t("The computer plays your game against itself, and tells you how fair it is.");
  worded("p", "muted", panel, about);
  const size = choice(panel, t("Size of the playtest"));
  size.append(...SIZES.map(({ name }, index) => new Option(name, String(index))));
  size.selectedIndex = 1;
  const against = choice(panel, t("Compare with"));
  against.append(new Option(t("No other game"), ""));
  offerGames(against);
  // A design may have been saved since.
  against.addEventListener("focus", () => offerGames(against));

  const button = worded("button", "button primary", panel, t("Start the playtest"));
  const bar = html("progress", "", panel);
  bar.hidden = true;
  bar.setAttribute("aria-label", t("Playtest"));
  const count = html("p", "muted playtest-count", panel);
  const status = html("p", "playtest-status", panel);
  status.setAttribute("role", "status");
  const error = html("p", "error", panel);
  error.setAttribute("role", "alert");
  const result = html("div", "playtest-result", panel);
  /** @type {AbortController | null} */
  let running = null;

  /** @param {AbortController | null} controller */
  function setRunning(controller) {
    running = controller;
    button.textContent = running ? t("Cancel") : t("Start the playtest");
    button.classList.toggle("primary", !running);
    size.disabled = against.disabled = Boolean(running);
    bar.hidden = !running;
    bar.removeAttribute("value");
    count.textContent = status.textContent = "";
  }

  /** @type {Parameters<typeof runPlaytest>[2]} */
  function showNews(news) {
    if (news.event === "waiting") {
      count.textContent = t("Playtests ahead of yours: {count}", { count: news.ahead });
      return;
    }
    bar.value = news.played / news.due;
    count.textContent = t("Game {played} of {due}", { played: news.played, due: news.due });
  }

  async function start() {
    const controller = new AbortController();
    const { games = 1, nodes = 1 } = SIZES[size.selectedIndex] ?? {};
    setRunning(controller);
    error.textContent = "";
    try {
      const order = { text: await currentText(), games, nodes, against: against.value || null };
      result.replaceChildren();
      const report = await runPlaytest(order, controller.signal, showNews);
      setRunning(null);
      status.textContent = t("The playtest is done.");
      showSummary(result, report);
    } catch (failure) {
      if (controller.signal.aborted) return;
      setRunning(null);
      error.textContent = messageOf(failure);
    }
  }

  function cancel() {
    running?.abort();
    setRunning(null);
    status.textContent = t("The playtest is cancelled.");
  }

  button.addEventListener("click", () => (running ? cancel() : start()));
}

/**
 * @param {Element} parent
 * @param {string} name
 */
function choice(parent, name) {
  const label = html("label", "field", parent);
  worded("span", "", label, name);
  return html("select", "", label);
}

/**
 * Adds the built-in games and the visitor's saved designs that the list lacks.
 * @param {HTMLSelectElement} select
 */
async function offerGames(select) {
  const paths = ["/api/playtests/games", "/api/designs"];
  /** @type {{key: string, name: string, revision?: number}[][]} */
  const lists = await Promise.all(paths.map((path) => api("GET", path).catch(() => [])));
  for (const { key, name, revision } of lists.flat()) {
    const isListed = [...select.options].some((option) => option.value === key);
    // A design often keeps the name of the game that it began as.
    const label = revision ? t("{name} (your own, revision {revision})", { name, revision }) : name;
    if (!isListed) select.append(new Option(label, key));
  }
}
