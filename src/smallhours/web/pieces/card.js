/** A playing card, drawn from its code. */

import { h } from "../dom.js";

/** @import { Props } from "../types.js" */

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split(" ");
/** @type {Record<string, string>} */
export const SUITS = { C: "clubs", D: "diamonds", S: "spades", H: "hearts" };

/** @type {Record<string, string>} Each is 20 across, about the origin. */
const SIGNS = {
  clubs:
    "M0-10a4.7 4.7 0 0 1 3.9 7.3A4.7 4.7 0 1 1 1 3.6Q1.2 8 4 10h-8Q-1.2 8-1 3.6A4.7 4.7 0 1 1-3.9-2.7 4.7 4.7 0 0 1 0-10z",
  diamonds: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10z",
  spades: "M0-10C3-5 9-2.5 9 2.2 9 7 3 8 1 4.2Q1.3 8 4 10h-8Q-1.3 8-1 4.2C-3 8-9 7-9 2.2-9-2.5-3-5 0-10z",
  hearts: "M0 10C-3 4.5-9.5 1-9.5-4.2-9.5-10-1.8-11 0-4.8 1.8-11 9.5-10 9.5-4.2 9.5 1 3 4.5 0 10z",
};

/** The rows in which a number card has a pip at each side, and those in which it has one in the middle. */
const PIPS = [
  [[], [40, 100]],
  [[], [40, 70, 100]],
  [[46, 94], []],
  [[46, 94], [70]],
  [[46, 70, 94], []],
  [[46, 70, 94], [58]],
  [
    [46, 70, 94],
    [58, 82],
  ],
  [[43, 61, 79, 97], [70]],
  [
    [43, 61, 79, 97],
    [52, 88],
  ],
];

/** @type {Record<string, string>} A plumed cap, a tiara, a crown, a fool's hat. */
const HATS = {
  J: "M34 68q0-17 15-17 5-12 19-11-2 9-10 13 8 4 8 15z",
  Q: "M35 68l-5-17 11 8q6-5 9-17 3 12 9 17l11-8-5 17z",
  K: "M33 68l-2-22 11 11 6-9v-3h-3v-4h3v-3h4v3h3v4h-3v3l6 9 11-11-2 22z",
  X: "M33 82q0-22-14-16 8-18 23 0-2-18 8-26 10 8 8 26 15-18 23 0-14-6-14 16zM19 68a3 3 0 1 0 .1 0M81 68a3 3 0 1 0 .1 0M50 33a3 3 0 1 0 .1 0",
};

/** @param {unknown} value */
export const isCard = (value) => typeof value === "string" && /^((10|[2-9AJQK])[CDSH]|X[12])$/.test(value);

/** @param {string} code */
export function cardWords(code) {
  const name = SUITS[code.slice(-1)];
  return name ? `${RANK_WORDS[RANKS.indexOf(code.slice(0, -1))]} of ${name}` : "joker";
}

/**
 * @param {string} name
 * @param {Props} [props]
 */
export function suit(name, props) {
  const own = { viewBox: "-11 -11 22 22", role: "img", "aria-label": name, "data-suit": name };
  return h("svg.suit", { ...own, ...props }, h("path", { d: SIGNS[name] }));
}

/**
 * A card's face, or for no code the back, which is the same for every card.
 * @param {string | null | undefined} code
 * @param {Props} [props]
 */
export function card(code, props) {
  const own = { viewBox: "0 0 100 140", role: "img", "aria-label": code ? cardWords(code) : "a face-down card" };
  return h(
    "svg.card",
    { ...own, "data-suit": code ? (SUITS[code.slice(-1)] ?? "joker") : null, ...props },
    code && face(code),
    (!code || props?.enter === "turn") && back(),
  );
}

/** @param {string} code */
function face(code) {
  const name = SUITS[code.slice(-1)];
  const rank = name ? code.slice(0, -1) : "X";
  /** @type {(x: number, y: number, scale: number, upright?: boolean) => import("../types.js").VNode} */
  const pip = (x, y, scale, upright = y <= 70) =>
    h("path", { d: SIGNS[name], transform: `translate(${x} ${y}) scale(${upright ? scale : -scale})` });
  const corner = name
    ? [h("text", { x: 16, y: 25, "letter-spacing": rank === "10" ? -2 : null }, rank), pip(15, 37, 0.72)]
    : h("path", { d: "M16 8l2.6 7.4 7.8.2-6.2 4.8 2.2 7.5-6.4-4.4-6.4 4.4 2.2-7.5-6.2-4.8 7.8-.2z" });
  const small = Number(rank) > 8 ? 0.7 : 0.78;
  const [sides, middle] = PIPS[Number(rank) - 2] ?? [[], []];
  return h(
    "g.card-face",
    h("rect.card-paper", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 9 }),
    h(
      "g.card-plain",
      h("text", { x: 50, y: name ? 62 : 122, class: !name && "card-word" }, name ? rank : "JOKER"),
      name ? pip(50, 100, 2.6, true) : h("path.card-gilt", { d: HATS.X, transform: "translate(-12 -14) scale(1.24)" }),
    ),
    h(
      "g.card-detail",
      h("g", corner),
      h("g", { transform: "rotate(180 50 70)" }, corner),
      sides.map((y) => [pip(35, y, small), pip(65, y, small)]),
      middle.map((y) => pip(50, y, small)),
      rank === "A" && pip(50, 70, 2.2),
      rank in HATS && h("path.card-gilt", { d: HATS[rank] }),
      rank in HATS && (name ? [h("path", { d: "M34 70h32v3H34z" }), pip(50, 90, 1.25, true)] : null),
      !name && h("text.card-word", { x: 50, y: 101 }, "JOKER"),
    ),
  );
}

function back() {
  return h(
    "g.card-back",
    h("rect.card-cloth", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 9 }),
    h("path.card-trim", { d: "M13 8h74l5 5v114l-5 5H13l-5-5V13zM50 20l34 50-34 50-34-50z" }),
    h("path", { d: "M54 54a16.5 16.5 0 1 0 11 23 13.5 13.5 0 0 1-11-23z" }),
    [20, 80].map((x) => [22, 118].map((y) => h("path", { d: `M${x} ${y - 5}q1 4 5 5-4 1-5 5-1-4-5-5 4-1 5-5z` }))),
  );
}
