// Copies text, also over plain http, where a page has no `navigator.clipboard`.
import { t } from "./i18n.js";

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
  const dialog = document.createElement("dialog");
  const label = document.createElement("label");
  const field = Object.assign(document.createElement("textarea"), { readOnly: true, rows: 6 });
  const close = document.createElement("button");
  field.value = text;
  field.style.width = "100%";
  label.append(t("Copy the selected text yourself."), field);
  close.className = "button";
  close.append(t("Close"));
  close.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  dialog.append(label, close);
  document.body.append(dialog);
  dialog.showModal();
  field.focus();
  // On an iPhone, `select()` does nothing in a field that is read-only.
  field.setSelectionRange(0, text.length);
  return dialog;
}
