/** Offers that the console and the phones both draw. */

import { h } from "../../../web/kit.js";

/** @import { Board, Offer } from "./view.js" */

/**
 * @param {Offer} offer
 * @param {string} name
 */
export function choicesOf(offer, name) {
  const field = offer.fields.find((one) => one.name === name);
  return field && "choices" in field ? field.choices : [];
}

/**
 * Docks the first specialism that is waiting for this seat's word.
 * @param {Board} b
 */
export function votes(b) {
  const [vote] = b.offers("answer_special");
  if (!vote) return;
  const yes = b.button(vote, { label: "Yes", args: { agree: true } });
  const no = b.button(vote, { label: "No", args: { agree: false }, kind: "plain" });
  b.dock(h("p.story", vote.label), h("div.simul-pair", yes, no));
}
