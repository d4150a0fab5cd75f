// A link to pass on: as a QR code, as text, and through the clipboard or the device's own sharing.
import { t } from "../i18n.js";
import { setText, within } from "../page.js";

/** @import { Link } from "../types" */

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
    const isCopied = await copy(field);
    setText(note, isCopied ? t("The link is copied.") : t("Copy the selected link yourself."));
  };
  share.hidden = !("share" in navigator);
  // It also rejects when the player closes the list of apps.
  share.onclick = () => navigator.share({ url }).catch(() => {});
  box.hidden = false;
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain http there is no `clipboard`, and only the old way works.
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}
