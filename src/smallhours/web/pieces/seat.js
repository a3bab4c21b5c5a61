/** Ten seats, each with a colour and a shape, so that neither is needed alone. */

import { h } from "../dom.js";

/** @import { Props } from "../types.js" */

const MARKS = [
  "M10 2a8 8 0 1 0 .1 0z",
  "M10 1.5 19 17H1z",
  "M3 3h14v14H3z",
  "M10 .5l9.5 9.5-9.5 9.5L.5 10z",
  "M10 .8l2.7 6.2 6.7.6-5.1 4.5 1.5 6.6-5.8-3.5-5.8 3.5 1.5-6.6L.6 7.6 7.3 7z",
  "M7 1.5h6V7h5.5v6H13v5.5H7V13H1.5V7H7z",
  "M11 1.5A8.5 8.5 0 1 0 18.5 13 7 7 0 0 1 11 1.5z",
  "M2 2h16l-5.5 8 5.5 8H2l5.5-8z",
  "M12.5.5 3 11.5h5.5l-1 8 9.5-11h-5.5z",
  "M10 1.5a8.5 8.5 0 1 0 .1 0zM10 6a4 4 0 1 1-.1 0z",
];

/** @param {number} seat */
export const seatColour = (seat) => `var(--seat-${((seat - 1) % MARKS.length) + 1})`;

/**
 * @param {number} seat
 * @param {Props} [props]
 */
export function seatMark(seat, props) {
  return h(
    "svg.seat-mark",
    { viewBox: "0 0 20 20", "aria-hidden": true, ...props },
    h("path", { d: MARKS[(seat - 1) % MARKS.length], style: { fill: seatColour(seat) } }),
  );
}
