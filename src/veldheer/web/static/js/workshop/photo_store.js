/** Each draft's photo and its placing, in IndexedDB. Nothing here speaks to the server. */

const STORE = "photos";

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<any>}
 */
function inStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("veldheer-workshop", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = act(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/**
 * @param {string} id of the draft
 * @param {"image" | "placing"} part
 */
export const recallPhoto = (id, part) => inStore("readonly", (store) => store.get([id, part]));

/**
 * @param {string} id
 * @param {"image" | "placing"} part
 * @param {unknown} value
 */
export const keepPhoto = (id, part, value) =>
  inStore("readwrite", (store) => store.put(value, [id, part]));

/** @param {string} id */
export const forgetPhoto = (id) =>
  inStore("readwrite", (store) => store.delete(IDBKeyRange.bound([id], [id, []])));

/**
 * @param {string} from
 * @param {string} to
 */
export async function copyPhoto(from, to) {
  for (const part of /** @type {const} */ (["image", "placing"])) {
    const value = await recallPhoto(from, part);
    if (value) await keepPhoto(to, part, value);
  }
}
