// The page that shows and replaces a browser's private link, and finds missing games.
import { api } from "./api.js";
import { showLink } from "./game/link_box.js";
import { ask } from "./game/question.js";
import { t } from "./i18n.js";
import { attempt, byId } from "./page.js";

/**
 * @param {string} selector of buttons that the page may lack
 * @param {(button: Element) => Promise<void>} action
 */
function onPress(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.addEventListener("click", () => attempt(() => action(button)));
  }
}

/** @param {Link} link */
function show(link) {
  showLink(byId("private-link"), link);
  byId("show-link").hidden = true;
  byId("private-link").querySelector("button")?.focus();
}

onPress("#show-link", async () => show(await api("POST", "/api/devices/link")));

onPress("#replace-link", async () => {
  const isSure = await ask({
    title: t("Replace the link?"),
    text: t("This browser keeps everything. Your other devices need the new link."),
    yes: t("Replace the link"),
    no: t("Cancel"),
  });
  if (!isSure) return;
  show(await api("POST", "/api/devices/new-link"));
  document.getElementById("others")?.remove();
});

onPress("#sign-out", async () => {
  const isSure = await ask({
    title: t("Sign this browser out?"),
    text: t("Your other devices keep everything. To get it back here, you need a link from one."),
    yes: t("Sign this browser out"),
    no: t("Cancel"),
  });
  if (!isSure) return;
  await api("POST", "/api/devices/sign-out");
  location.assign("/");
});

onPress("#strays button", async (button) => {
  const isSure = await ask({
    title: t("Take these over?"),
    text: t("They become yours, and the other browser loses them. This cannot be undone."),
    yes: t("These are mine"),
    no: t("Cancel"),
  });
  if (!isSure) return;
  await api("POST", "/api/devices/take-over", { visitor_hash: button.getAttribute("value") });
  location.assign("/");
});

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(1000 * Number(time.dataset.seconds)).toLocaleString(
    document.documentElement.lang,
    { dateStyle: "long", timeStyle: "short" },
  );
}
