/** How the odds move with Us, from a quarter of today's figure to four times it. */

import { h } from "../../../../web/dom.js";
import { percent, usVsThem } from "./odds.js";

/** @import { Contest } from "./odds.js" */

const [LEFT, WIDTH, TOP, HEIGHT] = [42, 300, 12, 110];
const SAMPLES = 80;
const TIMES = [0.25, 0.5, 1, 2, 4];

/** @param {Contest} contest */
export function plot(contest) {
  /** @param {number} times */
  const at = (times) => usVsThem({ ...contest, us: contest.us * times });
  /** @param {number} times */
  const x = (times) => LEFT + ((Math.log2(times) + 2) / 4) * WIDTH;
  /** @param {number} chance */
  const y = (chance) => TOP + (1 - chance) * HEIGHT;
  /** @param {number} times */
  const us = (times) => Number((contest.us * times).toPrecision(3));
  const samples = Array.from({ length: SAMPLES + 1 }, (_, n) => 2 ** ((n / SAMPLES) * 4 - 2));
  const points = samples.map((times) => ({ x: x(times), ...at(times) }));
  const words = TIMES.map((times) => `${percent(at(times).chance)} at ${us(times)}`).join(", ");
  return h(
    "svg.aid-plot",
    { viewBox: "0 0 360 146", role: "img", "aria-label": `The chance of progress by Us: ${words}` },
    [0, 0.5, 1].map((chance) => [
      h("path.rule", { d: `M${LEFT} ${y(chance)}h${WIDTH}` }),
      h("text", { x: LEFT - 6, y: y(chance) + 4, "text-anchor": "end" }, `${chance * 100}%`),
    ]),
    TIMES.map((times) => h("text", { x: x(times), y: 140, "text-anchor": "middle" }, us(times))),
    h("path.aim", { d: `M${points.map((point) => `${point.x} ${y(point.aim)}`).join("L")}` }),
    h("path.real", { d: `M${LEFT} ${y(points[0].chance)}${points.map((p) => `H${p.x}V${y(p.chance)}`).join("")}` }),
    h("circle", { cx: x(1), cy: y(at(1).chance), r: 5 }),
  );
}
