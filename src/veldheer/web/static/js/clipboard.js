// Copies text, also over plain http, where a page has no `navigator.clipboard`.

import { t } from "./i18n.js";
import { make, makeButton } from "./page.js";

/**
 * If the browser refuses, the text is shown selected, for the player to copy.
 * @param {string} text
 * @returns {Promise<boolean>} whether it is on the clipboard
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const dialog = showSelected(text);
    const isCopied = document.execCommand("copy");
    if (isCopied) dialog.close();
    return isCopied;
  }
}

/**
 * In a dialog, because under an open one the rest of the page cannot be selected.
 * @param {string} text
 */
function showSelected(text) {
  const field = Object.assign(make("textarea"), { readOnly: true, rows: 6, value: text });
  const label = make("label", "", t("Copy the selected text yourself."), field);
  const close = makeButton("button", () => dialog.close(), t("Close"));
  const dialog = make("dialog", "", label, close);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  field.focus();
  // On an iPhone, `select()` does nothing in a field that is read-only.
  field.setSelectionRange(0, text.length);
  return dialog;
}
