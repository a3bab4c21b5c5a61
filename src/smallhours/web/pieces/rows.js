/** Several things side by side: the choices of a field, words in a sentence, buttons under the thumb. */

import { h } from "../dom.js";

/** @import { Child, Offer } from "../types.js" */

/**
 * The choices of one of an offer's fields; none if there is no such offer or field.
 * @param {Offer | undefined} offer
 * @param {string} name
 */
export function choices(offer, name) {
  const field = offer?.fields.find((one) => one.name === name);
  return field && "choices" in field ? field.choices : [];
}

/** @type {(items: readonly Child[], between?: string) => Child[]} */
export const joined = (items, between = ", ") => items.map((item, at) => [at > 0 && between, item]);

/**
 * A row that its buttons share evenly, or nothing if there are none.
 * @param {...Child} all
 */
export const buttons = (...all) => all.flat().some(Boolean) && h("div.buttons", all);
