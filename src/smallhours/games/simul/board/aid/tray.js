/** Dice on the screen, for those who have none. */

import { h } from "../../../../web/dom.js";
import { die } from "../../../../web/pieces/die.js";
import { stepper } from "../../../../web/pieces/gauges.js";

/** @import { Roll } from "./odds.js" */

/** @type {{ terms: string, faces: number[] } | null} */
let thrown = null;
/** @type {{ tens: number, units: number } | null} */
let luck = null;
let chance = 50;
let throws = 0;
let lucks = 0;

/** @param {number} sides */
const face = (sides) => 1 + Math.floor((crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32) * sides);

/** @param {Roll} roll */
export function tray({ die: sides, target, players }) {
  const terms = `${players}d${sides}:${target}`;
  const faces = thrown?.terms === terms ? thrown.faces : null;
  const seats = Array.from({ length: players }, (_, at) => at);
  const onclick = () => {
    thrown = { terms, faces: seats.map(() => face(sides)) };
    throws++;
  };
  const drawn = (/** @type {number} */ at) =>
    h(
      "span.aid-die",
      { key: `${throws}:${at}`, class: faces && (faces[at] >= target ? "hit" : "miss") },
      die(sides, faces?.[at], { colour: at + 1, enter: faces && "roll" }),
    );
  const best = Math.max(...(faces ?? []));
  const verdict = best >= target ? `Progress! ${best} reaches ${target}.` : `A setback. The best was ${best}.`;
  return [
    h("div.aid-dice", seats.map(drawn)),
    h("p.story.aid-verdict", { role: "status" }, faces && h("span", { key: throws, enter: "fade" }, verdict)),
    h("button.button.primary", { onclick }, faces ? "Roll again" : "Ready, steady, roll!"),
  ];
}

export function percentile() {
  const onclick = () => {
    luck = { tens: (face(10) - 1) * 10, units: face(10) - 1 };
    lucks++;
  };
  /** @param {number} value */
  const onchange = (value) => {
    chance = value;
    luck = null;
  };
  const value = luck && (luck.tens + luck.units || 100);
  const enter = luck && "roll";
  return [
    h(
      "div.row.aid-spread",
      "It happens at or under",
      stepper({ label: "Chance in 100", value: chance, min: 1, max: 100, onchange }),
    ),
    h(
      "div.row.aid-spread",
      h(
        "span.row",
        { key: lucks },
        die(10, luck?.tens, { colour: "accent", enter, face: luck?.tens === 0 ? "00" : undefined }),
        die(10, luck?.units, { enter }),
      ),
      h("button.button", { onclick }, "Roll d100"),
    ),
    h("p.story", { role: "status" }, value && `${value}: it ${value <= chance ? "happens" : "does not happen"}.`),
  ];
}
