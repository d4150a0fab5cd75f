// A link to pass on: as a QR code, as text, and through the clipboard or the device's own sharing.
import { copyText } from "../clipboard.js";
import { t } from "../i18n.js";
import { setText, within } from "../page.js";

/**
 * @param {HTMLElement} box made by the template's `link_box`
 * @param {Link} link
 */
export function showLink(box, { url, qr, is_local }) {
  const field = /** @type {HTMLInputElement} */ (within(box, "input"));
  const [note, share] = [within(box, ".link-note"), within(box, ".link-share")];
  within(box, ".link-qr").innerHTML = qr;
  within(box, ".link-local").hidden = !is_local;
  field.value = url;
  field.onfocus = () => field.select();
  setText(note, "");
  within(box, ".link-copy").onclick = async () => {
    setText(note, (await copyText(url)) ? t("The link is copied.") : "");
  };
  share.hidden = !("share" in navigator);
  // It also rejects when the player closes the list of apps.
  share.onclick = () => navigator.share({ url }).catch(() => {});
  box.hidden = false;
}
