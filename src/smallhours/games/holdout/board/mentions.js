/** The names and [Tags] in a sentence from the server, as links to their entries. */

/** @import { Child } from "../../../web/types.js" */
/** @import { Board, Ref, View } from "./view.js" */

/** @param {string} text */
const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/**
 * The id that an entry has unless its pack gives it another.
 * @param {string} name
 */
const slug = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");

/**
 * Every entry that these views refer to, by name, but for any that a survivor is called.
 * @param {View[]} views
 */
export function namesIn(...views) {
  /** @type {Map<string, Ref>} */
  const names = new Map();
  /** @param {any} part */
  const gather = (part) => {
    if (!part || typeof part !== "object") return;
    const { table, id, label, name = label } = part;
    if (table && id) names.set(name, { table, id, name });
    else Object.values(part).forEach(gather);
  };
  gather(views);
  for (const { name } of views.flatMap(({ survivors }) => survivors)) names.delete(name);
  return names;
}

/**
 * @param {Board} b
 * @param {string} text
 * @param {Map<string, Ref>} [names] Without them, only tags are linked.
 * @returns {Child}
 */
export function linked(b, text, names = new Map()) {
  return links(b, cut(text, names), names);
}

/**
 * Plain words and mentions, by turns.
 * @type {(text: string, names: Map<string, Ref>) => string[]}
 */
function cut(text, names) {
  const longestFirst = [...names.keys()].filter((name) => text.includes(name)).sort((x, y) => y.length - x.length);
  const wholeWords = longestFirst.map((name) => `(?<![\\p{L}\\p{N}])${literally(name)}(?![\\p{L}\\p{N}])`);
  return text.split(new RegExp(`(${["\\[[^\\]]+\\]", ...wholeWords].join("|")})`, "u"));
}

/** @type {(b: Board, pieces: string[], names: Map<string, Ref>) => Child} */
function links(b, pieces, names) {
  return pieces.map((piece, at) => {
    if (at % 2 === 0) return piece;
    const ref = names.get(piece);
    if (ref) return b.term(ref.table, ref.id, piece);
    const tag = piece.slice(1, -1);
    const typed = b.view.survivors.some(({ name }) => name.includes(piece)) || b.view.base?.name.includes(piece);
    return typed ? piece : b.term("tags", names.get(tag)?.id ?? slug(tag), piece);
  });
}

/** The story outlasts the view, so a name stays a link once this page has seen it. @type {Map<string, Ref>} */
const met = new Map();
/** The story is long and is drawn often, so each line is cut once. @type {Map<string, string[]>} */
const cuts = new Map();

/** @param {Map<string, Ref>} names */
export function remember(names) {
  for (const [name, ref] of names) met.set(name, ref);
}

/** @type {(b: Board, text: string) => Child} */
export function retell(b, text) {
  const pieces = cuts.get(text) ?? cut(text, met);
  cuts.set(text, pieces);
  return links(b, pieces, met);
}
