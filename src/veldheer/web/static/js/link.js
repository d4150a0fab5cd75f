// Follows a private link once its reader agrees, or the opening link of whoever started the server.
import { api } from "./api.js";
import { t } from "./i18n.js";
import { byId, messageOf, setText } from "./page.js";

const OWN_COMPUTER = ["127.0.0.1", "localhost", "[::1]"];

/** @param {unknown} error */
function showError(error) {
  setText(byId("problem"), messageOf(error));
  byId("ways-on").hidden = !byId("consent").hidden;
}

/** @param {() => Promise<void>} follow */
function askFirst(follow) {
  const button = byId("follow", HTMLButtonElement);
  button.onclick = async () => {
    button.disabled = true;
    await follow().catch(showError);
    button.disabled = false;
  };
  byId("consent").hidden = false;
}

/** @param {string} key */
async function openAsOwner(key) {
  const follow = async () =>
    location.replace((await api("POST", "/api/devices/owner", { key })).url);
  // Anywhere else, this may be a visitor to whom the server's owner has sent the link.
  if (OWN_COMPUTER.includes(location.hostname)) await follow();
  else askFirst(follow);
}

/** @param {string} key */
async function offerToFollow(key) {
  const preview = await api("POST", "/api/devices/preview", { key });
  if (preview.is_followed) return location.replace("/");
  setText(byId("link-games"), t("Games that come with it: {count}.", { count: preview.games }));
  byId("own-things").hidden = !preview.has_own_things;
  askFirst(async () => {
    await api("POST", "/api/devices/follow", { key });
    location.replace("/");
  });
}

// A tab that shows this page already does not load it again for a new fragment.
addEventListener("hashchange", () => location.hash.includes("=") && location.reload());
const fragment = location.hash;
history.replaceState(null, "", location.pathname + location.search);
// The other language's page needs the key too.
const languageSwitch = byId("language-switch", HTMLAnchorElement);
languageSwitch.onclick = (event) => {
  event.preventDefault();
  location.replace(languageSwitch.search + fragment);
};
// A chat or mail program may have added a full stop or a bracket.
const [, kind, key = ""] = /(owner|key)=([0-9a-f]+)/.exec(fragment) ?? [];
(kind === "owner" ? openAsOwner(key) : offerToFollow(key)).catch(showError);
