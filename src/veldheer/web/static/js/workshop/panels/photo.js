/** A photo or scan under the board, for tracing. It never leaves the browser. */

import { t } from "../../i18n.js";
import { attempt, byId, showProblem } from "../../page.js";
import { button, hint, input, row } from "../controls.js";
import { forgetPhoto, keepPhoto, recallPhoto } from "../photo_store.js";
import { MARGIN, viewSize } from "../sheet.js";
import { changes, keep, redraw, state } from "../store.js";
import { h } from "../view.js";

/** @import {Panel} from "../types" */

const CANVAS_PIXELS = 1400;
/** In per cent of the board, and in degrees. */
const FITTED = { opacity: 60, x: 0, y: 0, scale: 100, stretch: 100, quarters: 0, tilt: 0 };
/** @type {[keyof typeof FITTED, string, number, number][]} */
const SLIDERS = [
  ["opacity", t("Opacity"), 0, 100],
  ["scale", t("Size"), 25, 400],
  ["stretch", t("Height"), 50, 200],
  ["tilt", t("Tilt"), -45, 45],
  ["x", t("Left or right"), -100, 100],
  ["y", t("Up or down"), -100, 100],
];

/** @type {HTMLImageElement | null} */
let image = null;
let placing = FITTED;
/** @type {unknown[]} */
let drawn = [];

const cannotKeep = () =>
  showProblem(t("The browser cannot keep the photo; it stays until you leave this page."));

/** @param {Partial<typeof FITTED>} change */
function place(change, isFinal = true) {
  placing = { ...placing, ...change };
  if (isFinal) keepPhoto(state.kept.id, "placing", placing).catch(cannotKeep);
  redraw();
}

/**
 * An image element follows a photo's EXIF rotation, which an older Safari's bitmaps do not.
 * @param {Blob} file
 */
async function pictureOf(file) {
  const picture = new Image();
  picture.src = URL.createObjectURL(file);
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));
  return picture;
}

/** @param {File} file */
async function choose(file) {
  image = await pictureOf(file).catch(() => {
    throw new Error(t("This is not a picture that the browser can show. Use JPEG or PNG."));
  });
  keep({ isEdited: true, hasPhoto: true });
  place(FITTED);
  await keepPhoto(state.kept.id, "image", file).catch(cannotKeep);
}

function remove() {
  image = null;
  forgetPhoto(state.kept.id).catch(cannotKeep);
  keep({ hasPhoto: false });
}

async function recall() {
  const { id } = state.kept;
  image = null;
  const [file, kept] = await Promise.all([recallPhoto(id, "image"), recallPhoto(id, "placing")]);
  const picture = file && (await pictureOf(file));
  if (!picture || id !== state.kept.id) return;
  [image, placing] = [picture, kept ?? FITTED];
  redraw();
}
// Without IndexedDB there is no photo to bring back.
changes.addEventListener("open", () => recall().catch(() => {}));

export function showPhoto() {
  const { width, height } = viewSize();
  const wanted = [image, placing, width, height];
  if (wanted.every((part, index) => part === drawn[index])) return;
  drawn = wanted;
  const canvas = byId("photo", HTMLCanvasElement);
  canvas.hidden = !image;
  const context = canvas.getContext("2d");
  if (!image || !context) return;
  const pixels = CANVAS_PIXELS / Math.max(width, height);
  [canvas.width, canvas.height] = [width * pixels, height * pixels];
  const [across, down] =
    placing.quarters % 2 ? [image.height, image.width] : [image.width, image.height];
  const fit = Math.min((width - 2 * MARGIN) / across, (height - 2 * MARGIN) / down);
  const scale = (pixels * fit * placing.scale) / 100;
  context.globalAlpha = placing.opacity / 100;
  context.translate(
    canvas.width * (0.5 + placing.x / 100),
    canvas.height * (0.5 + placing.y / 100),
  );
  context.scale(scale, (scale * placing.stretch) / 100);
  context.rotate(((90 * placing.quarters + placing.tilt) * Math.PI) / 180);
  context.drawImage(image, -image.width / 2, -image.height / 2);
}

/** @param {{target: HTMLInputElement}} event */
function onchange({ target }) {
  const file = target.files?.[0];
  if (file) attempt(() => choose(file));
  target.value = "";
}

/** @type {Panel} */
export const photoPanel = {
  label: t("Photo"),
  icon: "M3 5h18v14H3zM3 16l5-5l5 5l3-3l5 5M16 9h.1",
  fadesPieces: true,
  view: () => [
    hint(
      t(
        "Lay a photo or scan of a drawing under the board, and trace it. It stays in this browser and is never sent anywhere.",
      ),
    ),
    !image &&
      state.kept.hasPhoto &&
      hint(t("This draft's photo is not in this browser. Choose it again to go on tracing.")),
    h("input", { id: "photo-file", type: "file", accept: "image/*", hidden: true, onchange }),
    row(
      button(t("Choose a photo…"), () => byId("photo-file").click()),
      image && button(t("Remove the photo"), remove),
    ),
    image && [
      hint(t("Drag it over the board until the cells fit.")),
      h(
        "div.sliders",
        {},
        SLIDERS.map(([key, label, min, max]) =>
          input(label, placing[key], (value) => place({ [key]: Number(value) }), {
            type: "range",
            min,
            max,
            step: key === "opacity" ? 5 : 0.25,
          }),
        ),
      ),
      row(
        button(t("Quarter turn"), () => place({ quarters: (placing.quarters + 1) % 4 })),
        button(t("Fit it to the board"), () => place({ ...FITTED, quarters: placing.quarters })),
      ),
    ],
  ],
  stroke(first) {
    const [{ x, y }, { width, height }] = [placing, viewSize()];
    if (!image) return {};
    return {
      move: (touch) =>
        place(
          {
            x: x + (100 * (touch.x - first.x)) / width,
            y: y + (100 * (touch.y - first.y)) / height,
          },
          false,
        ),
      end: () => place({}),
    };
  },
};
