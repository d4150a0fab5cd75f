// The games played in this browser, to resume, look at or delete.
import { api } from "../api.js";
import { ask } from "../game/question.js";
import { t } from "../i18n.js";
import { byId, capitalised, messageOf, setText, within } from "../page.js";

/** @import { Summary } from "../types" */

// A long list would push the games themselves off the screen.
const SHOWN_AT_FIRST = 3;
/** @type {Set<HTMLElement>} */
const unfolded = new Set();
const dates = new Intl.DateTimeFormat(document.documentElement.lang, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** A friend who waits for a move comes before the computer. @param {Summary} game */
const urgency = (game) => (game.is_your_turn ? 1 + Number(game.is_online) : 0);

export async function showSavedGames() {
  /** @type {Summary[]} */
  const games = await api("GET", "/api/games");
  games.sort((one, other) => urgency(other) - urgency(one));
  fill(
    byId("unfinished"),
    games.filter((game) => game.result === "*"),
  );
  fill(
    byId("finished"),
    games.filter((game) => game.result !== "*"),
  );
}

/**
 * @param {HTMLElement} section
 * @param {Summary[]} games
 */
function fill(section, games) {
  const shown = unfolded.has(section) ? games : games.slice(0, SHOWN_AT_FIRST);
  const more = within(section, ":scope > button");
  section.hidden = games.length === 0;
  within(section, "ul").replaceChildren(...shown.map(listItem));
  more.hidden = shown.length === games.length;
  more.textContent = t("Show all {count} games", { count: games.length });
  more.onclick = () => {
    unfolded.add(section);
    fill(section, games);
    section.querySelectorAll("a")[SHOWN_AT_FIRST]?.focus();
  };
}

/** @param {Summary} game */
function listItem(game) {
  const item = document.importNode(byId("saved-game", HTMLTemplateElement).content, true);
  const date = dates.format(new Date(game.updated));
  const progress = game.ending_text ?? t("Turns played: {count}", { count: game.turns });
  within(item, "a").setAttribute("href", `/games/${game.id}`);
  within(item, "img").setAttribute("src", game.picture);
  within(item, "strong").textContent = game.title;
  within(item, ".saved-players").textContent = game.is_online
    ? t("{players}, online", { players: game.players })
    : game.players;
  showBadge(within(item, ".saved-badge"), game);
  within(item, ".saved-progress").textContent = capitalised(progress);
  within(item, ".saved-date").textContent = date;
  const button = within(item, "button");
  button.title = t("Delete the {game} game of {date}", { game: game.title, date });
  button.ariaLabel = button.title;
  button.addEventListener("click", () => {
    setText(byId("page-error"), "");
    remove(game).catch((error) => {
      setText(byId("page-error"), messageOf(error));
      byId("page-error").scrollIntoView({ block: "nearest" });
    });
  });
  return item;
}

/**
 * @param {HTMLElement} badge
 * @param {Summary} game
 */
function showBadge(badge, { is_waiting, is_your_turn }) {
  badge.hidden = !is_waiting && !is_your_turn;
  badge.textContent = is_waiting ? t("No opponent yet") : t("Your turn");
  badge.classList.toggle("is-urgent", !is_waiting);
}

/** @param {Summary} game */
async function remove(game) {
  const isSure = await ask({
    title: t("Delete this game?"),
    text: t("{game}, {players}. You cannot get it back.", {
      game: game.title,
      players: game.players,
    }),
    yes: t("Delete"),
    no: t("Keep it"),
  });
  if (!isSure) return;
  const tokens = await api("GET", `/api/games/${game.id}/tokens`);
  await api("DELETE", `/api/games/${game.id}`, undefined, tokens.white ?? tokens.black);
  await showSavedGames();
  byId("main").focus({ preventScroll: true });
}
