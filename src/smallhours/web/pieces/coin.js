/** A coin: a bright head on one side, a dark cross on the other. */

import { h } from "../dom.js";

/** @import { Props } from "../types.js" */

/** @type {Record<string, string>} */
const STAMPS = {
  heads: "M34 78q7-8 4-17-9-7-8-19 2-18 20-18 16 0 17 16l5 11-5 2v9q-1 5-10 4-1 7 5 12z",
  tails: "M50 43 35 27l-8 8 16 15-16 15 8 8 15-16 15 16 8-8-16-15 16-15-8-8z",
  none: "M54 31a19.5 19.5 0 1 0 14 27 16 16 0 0 1-14-27z",
};

/**
 * @param {string | null | undefined} side "heads", "tails", or nothing for a coin not yet tossed.
 * @param {Props} [props]
 */
export function coin(side, props) {
  return h(
    "svg.coin",
    { viewBox: "0 0 100 100", role: "img", "aria-label": side || "a coin", "data-side": side, ...props },
    h("circle.coin-metal", { cx: 50, cy: 50, r: 47 }),
    h("circle.coin-milling", { cx: 50, cy: 50, r: 40 }),
    h("path.coin-stamp", { d: STAMPS[side || "none"] }),
  );
}
