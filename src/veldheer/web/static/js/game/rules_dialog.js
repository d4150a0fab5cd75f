// The rules, on top of the game. How the game stands and the player's clock stay in view.
import { t } from "../i18n.js";
import { byId, make, setText } from "../page.js";

/** @import { Connection } from "./connection.js" */

/** @param {Connection} connection */
export function connectRules(connection) {
  const link = byId("rules-link", HTMLAnchorElement);
  const dialog = byId("rules-dialog", HTMLDialogElement);
  link.href = `/rules/${connection.state.rules}`;
  link.addEventListener("click", (event) => {
    // With one of these keys the browser opens the link beside the game.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!dialog.querySelector("iframe")) dialog.append(frameOf(connection, dialog));
    dialog.showModal();
  });
}

/**
 * @param {Connection} connection
 * @param {HTMLDialogElement} dialog
 */
function frameOf(connection, dialog) {
  const frame = make("iframe");
  frame.title = t("Rules");
  frame.src = `${connection.path}/rules`;
  setText(byId("rules-error"), "");
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    if (!page?.querySelector("main")) {
      frame.remove();
      setText(byId("rules-error"), t("The server cannot be reached."));
      return;
    }
    const style = page.createElement("link");
    style.rel = "stylesheet";
    style.href = "/static/css/framed_rules.css";
    style.onload = style.onerror = () => frame.classList.add("is-ready");
    page.head.append(style);
    page.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.defaultPrevented) dialog.close();
    });
  });
  return frame;
}
