/** The pictures that content names: a game's own drawings, and photos that someone has uploaded. */

import { fetchFile } from "../api.js";
import { h, redraw } from "../dom.js";

/** @import { Board, Props } from "../types.js" */
/** @import { Context } from "../table/context.js" */

const UPLOAD = "upload:";
const RETRY_MS = 5000;

/**
 * @typedef {object} Upload
 * @property {string} url Empty until it comes.
 * @property {number} asOf The table's `picture_changes` when it was asked for, or -1 to ask again.
 * @property {number} wait Before it is asked for again. It doubles, since a deleted one may never come.
 */

/** Each upload that has been asked for, and by whom. @type {Map<string, Upload>} */
const fetched = new Map();

/**
 * @param {Context["session"]} session
 * @param {string} name
 * @param {Upload} upload
 */
async function load({ api, connection }, name, upload) {
  const path = `${api}/pictures/${encodeURIComponent(name.slice(UPLOAD.length))}`;
  try {
    const file = await fetchFile("GET", path, { token: connection.token });
    upload.url = upload.url || URL.createObjectURL(file);
  } catch (error) {
    setTimeout(() => Object.assign(upload, { asOf: -1 }), upload.wait);
    if (/** @type {{ code?: string }} */ (error).code === "unknown") [upload.url, upload.wait] = ["", upload.wait * 2];
  }
  redraw();
}

/**
 * A picture's address, or "" for none. An upload needs the seat's token, so it is fetched first, and the page redrawn.
 * @param {Pick<Board, "you">} b
 * @param {string | null | undefined} name
 */
export function pictureUrl(b, name) {
  const { session, table } = /** @type {Context} */ (b);
  const { game } = session;
  // The workshop's preview has no table.
  if (!name || table?.taken_down.includes(name)) return "";
  if (!name.startsWith(UPLOAD)) return game?.board ? `${game.board}pictures/${encodeURIComponent(name)}.svg` : "";
  const key = `${b.you} ${name}`;
  const upload = fetched.get(key) ?? { url: "", asOf: -1, wait: RETRY_MS };
  const asOf = table?.picture_changes ?? 0;
  if (upload.asOf !== asOf) {
    fetched.set(key, Object.assign(upload, { asOf }));
    load(session, name, upload);
  }
  return upload.url;
}

/**
 * The picture, or nothing if there is none. It is decoration unless `props` has an `alt`.
 * @param {Pick<Board, "you">} b
 * @param {string | null | undefined} name
 * @param {Props} [props]
 */
export function picture(b, name, props) {
  const src = pictureUrl(b, name);
  /** @param {{ target: HTMLElement }} event */
  const onerror = ({ target }) => target.style.setProperty("visibility", "hidden");
  return src && h("img.picture", { key: name, src, alt: "", onerror, ...props });
}
