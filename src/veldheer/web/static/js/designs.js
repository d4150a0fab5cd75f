// Deleting a saved design, in a way that an editor in another tab hears of.

import { api } from "./api.js";
import { remember } from "./storage.js";

/** The name in the browser's storage that changes with each deletion. */
export const DELETED_DESIGN = "designs.deleted";

/** @param {string} id */
export async function deleteDesign(id) {
  await api("DELETE", `/api/designs/${id}`);
  remember(DELETED_DESIGN, id);
}
