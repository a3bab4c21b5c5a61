/** The board of a game that has none of its own: its view, set out as it comes. */

import { h } from "../dom.js";
import { card, isCard } from "../pieces/card.js";

/** @import { Child } from "../types.js" */
/** @import { Context } from "./context.js" */

/** @param {unknown} value */
const blank = (value) => value === null || value === "" || (typeof value === "object" && !Object.keys(value).length);

/**
 * @param {unknown} value
 * @returns {Child}
 */
function shown(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isCard(value)) return card(String(value));
  if (typeof value !== "object" || value === null) return h("bdi", String(value));
  if (Array.isArray(value))
    return h(
      "ul.row",
      value.map((one) => h(typeof one === "object" ? "li.panel" : isCard(one) ? "li" : "li.chip", shown(one))),
    );
  const facts = Object.entries(value).filter(([, one]) => !blank(one));
  return (
    facts.length > 0 &&
    h(
      "dl.facts",
      facts.map(([name, one]) => h("div", h("dt", name.replaceAll("_", " ")), h("dd", shown(one)))),
    )
  );
}

/**
 * The game's own board, or the plain one if it has none or fails: play can always go on from the offers.
 * @param {Context} b
 * @param {"player" | "screen"} side
 */
export function drawBoard(b, side) {
  try {
    if (b.session.board) return b.session.board[side](b);
  } catch (error) {
    reportError(error);
    b.docked.length = 0;
    b.untaken = () => b.all.filter((offer) => !offer.correction && !offer.action.startsWith("table."));
  }
  return shown(b.view);
}
