// The games played in this browser, to resume, look at or delete.
import { ApiError, api } from "../api.js";
import { ask } from "../game/question.js";
import { t } from "../i18n.js";
import { attempt, byId, capitalised, within } from "../page.js";

// A long list would push the games themselves off the screen.
const SHOWN_AT_FIRST = 3;
const PAGE_GAMES = 24;
// The most that the server lists at once, which is more than a browser may leave unfinished.
const MOST_LISTED = 500;
const DAMAGED = 410;
let isUnfolded = false;
const dates = new Intl.DateTimeFormat(document.documentElement.lang, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** A friend who waits for a move comes before the computer. @param {Summary} game */
const urgency = (game) => (game.is_your_turn ? 1 + Number(game.is_online) : 0);

export async function showSavedGames() {
  const shown = byId("finished").querySelectorAll("li").length;
  const count = Math.min(Math.max(shown, SHOWN_AT_FIRST), MOST_LISTED - 1);
  await Promise.all([showUnfinished(), showFinished([], count)]);
}

async function showUnfinished() {
  /** @type {Summary[]} */
  const games = await api("GET", "/api/games?finished=false");
  games.sort((one, other) => urgency(other) - urgency(one));
  const section = byId("unfinished");
  const shown = isUnfolded ? games : games.slice(0, SHOWN_AT_FIRST);
  fill(section, shown);
  const label = t("Show all {count} games", { count: games.length });
  offerMore(section, shown.length < games.length, label, async () => {
    isUnfolded = true;
    await showUnfinished();
  });
}

/**
 * @param {Summary[]} known those that are shown already
 * @param {number} count how many to add
 * @param {number} offset
 */
async function showFinished(known, count, offset = 0) {
  /** @type {Summary[]} */
  const page = await api("GET", `/api/games?finished=true&offset=${offset}&limit=${count + 1}`);
  // A game that has ended meanwhile pushes one of the known onto this page.
  const added = page.slice(0, count).filter(({ id }) => !known.some((game) => game.id === id));
  const games = [...known, ...added];
  fill(byId("finished"), games);
  offerMore(byId("finished"), page.length > count, t("Show more games"), () =>
    showFinished(games, PAGE_GAMES, offset + count),
  );
}

/**
 * @param {HTMLElement} section
 * @param {Summary[]} games
 */
function fill(section, games) {
  section.hidden = games.length === 0;
  within(section, "ul").replaceChildren(...games.map(listItem));
}

/**
 * @param {HTMLElement} section
 * @param {boolean} hasMore
 * @param {string} label
 * @param {() => Promise<void>} showMore
 */
function offerMore(section, hasMore, label, showMore) {
  const more = within(section, ":scope > button");
  const shown = section.querySelectorAll("a").length;
  more.hidden = !hasMore;
  more.textContent = label;
  more.onclick = () =>
    attempt(async () => {
      await showMore();
      section.querySelectorAll("a")[shown]?.focus();
    });
}

/** @param {Summary} game */
function listItem(game) {
  const template = byId("saved-game", HTMLTemplateElement);
  const item = within(document.importNode(template.content, true), "li");
  const date = game.updated ? dates.format(new Date(game.updated)) : "";
  const progress = game.ending_text ?? t("Turns played: {count}", { count: game.turns });
  within(item, "a").setAttribute("href", `/games/${game.id}`);
  within(item, "strong").textContent = game.title;
  within(item, ".saved-players").textContent = game.players;
  within(item, ".saved-terms").textContent = game.terms.join(" ");
  showBadge(within(item, ".saved-badge"), game);
  within(item, ".saved-progress").textContent = capitalised(progress);
  within(item, ".saved-date").textContent = date;
  if (game.picture) showPicture(item, game.picture);
  else showDamage(item);
  const button = within(item, "button");
  button.title = game.is_damaged
    ? t("Delete the damaged game")
    : t("Delete the {game} game of {date}", { game: game.title, date });
  button.ariaLabel = button.title;
  button.addEventListener("click", () => attempt(() => remove(game)));
  return item;
}

/**
 * The list is made without a game's turns, so damage to those shows only in its picture.
 * @param {HTMLElement} item
 * @param {string} address
 */
function showPicture(item, address) {
  const picture = within(item, "img");
  picture.setAttribute("src", address);
  picture.addEventListener("error", async () => {
    const failure = await api("GET", address).catch((error) => error);
    if (failure instanceof ApiError && failure.status === DAMAGED) showDamage(item);
  });
}

/** @param {HTMLElement} item */
function showDamage(item) {
  within(item, "img").hidden = true;
  within(item, ".saved-badge").hidden = true;
  within(item, ".saved-progress").textContent = t("It is damaged and cannot be opened.");
}

/**
 * @param {HTMLElement} badge
 * @param {Summary} game
 */
function showBadge(badge, { outcome, is_waiting, is_your_turn }) {
  const words = {
    won: t("You won"),
    lost: t("You lost"),
    drawn: t("A draw"),
    waiting: t("No opponent yet"),
    turn: t("Your turn"),
  };
  const kind = outcome ?? (is_waiting ? "waiting" : is_your_turn ? "turn" : null);
  badge.hidden = !kind;
  if (!kind) return;
  badge.dataset.kind = kind;
  badge.textContent = words[kind];
}

/** @param {Summary} game */
async function remove({ id, title, players, is_damaged }) {
  const isSure = await ask({
    title: t("Delete this game?"),
    text: is_damaged
      ? t("It is damaged and cannot be opened.")
      : t("{game}. {players}. You cannot get it back.", { game: title, players }),
    yes: t("Delete"),
    no: t("Keep it"),
  });
  if (!isSure) return;
  const tokens = await api("GET", `/api/games/${id}/tokens`);
  await api("DELETE", `/api/games/${id}`, undefined, tokens.white ?? tokens.black);
  await showSavedGames();
  byId("main").focus({ preventScroll: true });
}
