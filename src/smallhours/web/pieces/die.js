/** Dice from d4 to d100, each known by its outline. */

import { h } from "../dom.js";
import { seatColour } from "./seat.js";

/** @import { Props } from "../types.js" */

/** @type {Record<number, [outline: string, facets: string, baseline: number, size: number]>} */
const SHAPES = {
  4: ["M50 6 97 88H3z", "", 76, 38],
  6: ["M22 9h56q13 0 13 13v56q0 13-13 13H22Q9 91 9 78V22Q9 9 22 9z", "", 66, 44],
  8: ["M50 3 92 27v46L50 97 8 73V27z", "M50 3 92 73H8z", 64, 36],
  10: ["M50 3 96 44v16L50 97 4 60V44z", "M50 3 79 62 50 79 21 62zM4 60l17 2M96 60l-17 2M50 79v18", 62, 32],
  12: [
    "M50 3l28 9 18 24v29L78 89l-28 9-28-9L4 65V36l18-24z",
    "M50 17l33 24-13 38H30L17 41zM50 3v14M96 36l-13 5M78 89l-8-10M22 89l8-10M4 36l13 5",
    63,
    34,
  ],
  20: [
    "M50 2 93 26v48L50 98 7 74V26z",
    "M50 17 83 71H17zM50 2v15M7 26l43-9 43 9-10 45 10 3M7 26l10 45-10 3M17 71l33 27 33-27",
    64,
    29,
  ],
  100: ["M50 3a47 47 0 1 0 .1 0z", "M50 12a38 38 0 1 0 .1 0z", 62, 33],
};

/** Each face of a d6, as places on a three-by-three grid. */
const SPOTS = ["4", "26", "246", "0268", "02468", "023568"];

/**
 * @param {number} sides
 * @param {number | null | undefined} value Nothing for a die not yet rolled.
 * @param {Props & { colour?: string | number, face?: string }} [options] `face` is printed in place of the value, as 00 is.
 */
export function die(sides, value, { colour = "white", face, ...props } = {}) {
  const [outline, facets, baseline, size] = SHAPES[sides] ?? SHAPES[100];
  const rolled = typeof value === "number";
  const spots = sides === 6 && rolled ? SPOTS[value - 1] : undefined;
  const seated = typeof colour === "number";
  const name = `${seated || colour === "white" || colour === "accent" ? "" : `${colour} `}d${sides}`;
  return h(
    "svg.die",
    {
      viewBox: "0 0 100 100",
      role: "img",
      "aria-label": rolled ? `${name} showing ${value}` : name,
      "data-colour": seated ? "seat" : colour,
      ...props,
      style: { "--seat": seated ? seatColour(colour) : null, .../** @type {Props} */ (props.style) },
    },
    h("path.die-body", { d: outline }),
    facets && h("path.die-facets", { d: facets }),
    spots
      ? [...spots]
          .map(Number)
          .map((at) => h("circle", { cx: 29 + (at % 3) * 21, cy: 29 + Math.floor(at / 3) * 21, r: 7.5 }))
      : h(
          "text",
          { x: 50, y: rolled ? baseline : baseline - 3, "font-size": rolled ? size : size * 0.66 },
          face ?? value ?? `d${sides}`,
        ),
  );
}
