// An online game with an open seat: the link for its creator, and the offer for a visitor.
import { t } from "../i18n.js";
import { rememberName } from "../names.js";
import { byId, capitalised, make, otherColor, setText } from "../page.js";
import { onPress } from "./actions.js";
import { showLink } from "./link_box.js";
import { showError, untilAnswered } from "./notice.js";
import { ask } from "./question.js";

/** @import { Connection } from "./connection.js" */

/** @param {State["clock"]} clock before the first turn */
function clockTerms(clock) {
  if (!clock) return t("No clock: move when it suits you");
  const number = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 2 });
  const minutes = number.format(clock.white_ms / 60_000);
  if (!clock.increment_ms) return t("{minutes} min each", { minutes });
  const seconds = number.format(clock.increment_ms / 1000);
  return t("{minutes} min each, plus {seconds} s a turn", { minutes, seconds });
}

export class Invitation {
  #isWatching = false;
  #connection;

  /**
   * @param {Connection} connection
   * @param {Drawing["sides"]} sides
   */
  constructor(connection, sides) {
    this.#connection = connection;
    const { open_seat, clock, terms, names, seats } = connection.state;
    if (!open_seat) return;
    setText(byId("invited-side"), capitalised(sides[open_seat]));
    setText(byId("invited-clock"), clockTerms(clock));
    for (const list of document.querySelectorAll(".invitation-terms")) {
      list.append(...terms.map((term) => make("li", "", capitalised(term))));
    }
    const host = otherColor(open_seat);
    if (names[host]) {
      setText(byId("invited-title"), t("{name} invites you to play", { name: seats[host].called }));
    }
    const name = byId("guest-name", HTMLInputElement);
    rememberName(name);
    name.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) byId("join").click();
    });
    for (const id of ["join", "join-later"]) onPress(id, () => connection.join(name.value));
    onPress("just-watch", async () => {
      this.#isWatching = true;
      this.show();
    });
    onPress("cancel-invitation", () => this.#cancel());
    if (!connection.seat) return;
    untilAnswered(() => connection.ask("GET", "/invitation"))
      .then((link) => showLink(byId("invitation-link"), link))
      .catch(showError);
  }

  show() {
    const { state, seat, isGone } = this.#connection;
    const isOpen = state.open_seat !== null && !isGone;
    const focused = document.activeElement;
    byId("inviting").hidden = !isOpen || !seat;
    byId("invited").hidden = !isOpen || seat !== null || this.#isWatching;
    byId("join-later").hidden = !isOpen || seat !== null || !this.#isWatching;
    if (focused?.closest(".invitation[hidden], #join-later[hidden]")) {
      byId("status").focus({ preventScroll: true });
    }
  }

  async #cancel() {
    const isSure = await ask({
      title: t("Cancel the invitation?"),
      text: t("The game is deleted, and its link stops working."),
      yes: t("Delete"),
      no: t("Keep waiting"),
    });
    if (!isSure) return;
    await this.#connection.ask("DELETE", "");
    location.replace("/");
  }
}
