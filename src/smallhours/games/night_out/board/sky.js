/** The town under a sky that pales toward dawn, and the line of the night's hours. */

import { counted, h, icon } from "../../../web/kit.js";

/** @import { Board } from "./view.js" */

export const HOURS = ["9 pm", "10 pm", "11 pm", "midnight", "1 am", "2 am", "3 am", "4 am", "5 am", "6 am"];

/** Scattered by arithmetic, so that every screen has the same sky. */
const STARS = Array.from({ length: 70 }, (_, at) => [(at * 613) % 1600, (at * at * 37) % 620, 1 + (at % 3) * 0.6]);
const WINDOWS = Array.from({ length: 36 }, (_, at) => [24 + ((at * 347) % 1560), 836 + ((at * 7) % 3) * 18]);
const CRESCENT = "M8-30a31 31 0 1 0 22 43A26 26 0 0 1 8-30z";
const FULL_MOON = "M0-70a70 70 0 1 0 .1 0z";
const ROOFS =
  "M0 900V800h70v-30h60v40h50l45-40 45 40h40v-70h14v-18h12v18h64v60h80v-24h70v34h40v-60l22-20v-50l14-64 14 64v50l22 20" +
  "v50h70l50-36 50 36h30v-84h110v54h50v30h60l40-34 40 34h30v-44h16v-60h14v60h80v54h60v-80h90v60h50l40-30 40 30h18v110z";

/** @param {Board} b */
export const sawDawn = ({ view }) => view.farewells.length > 0 && view.characters.some(({ fate }) => !fate);

/** @param {Board} b */
export function sky(b) {
  const { hour, effects } = b.view;
  const dawn = sawDawn(b);
  const moods = effects.map(({ effect }) => effect).filter((effect) => effect === "moon" || effect === "gray");
  const pale = dawn ? 1 : (Math.max(hour - 2, 0) / 8) ** 2;
  const moon = `translate(${90 + hour * 120}px, ${200 + (hour - 5) ** 2 * 7}px)`;
  return h(
    "div.backdrop.no-sky",
    { key: "sky", "aria-hidden": true, "data-moods": moods.join(" "), "data-dawn": dawn, style: { "--pale": pale } },
    h(
      "svg",
      { viewBox: "0 0 1600 900", preserveAspectRatio: "xMidYMax slice" },
      h(
        "g.no-stars",
        STARS.map(([cx, cy, r]) => h("circle", { cx, cy, r })),
      ),
      h("path.no-moon", { d: moods.includes("moon") ? FULL_MOON : CRESCENT, style: { transform: moon } }),
      h("circle.no-sun", { cx: 610, cy: 850, r: 120 }),
      h("path.no-roofs", { d: ROOFS }),
      // The town goes to bed as the night wears on.
      WINDOWS.slice(hour * 3).map(([x, y]) => h("rect.no-window", { x, y, width: 7, height: 10 })),
    ),
  );
}

/** @param {Board} b */
export function hourLine({ view }) {
  const left = HOURS.length - view.hour;
  return h(
    "div.no-hour",
    { key: "hour" },
    h("h2", { key: view.hour, enter: "rise" }, HOURS[view.hour - 1]),
    h("p.no-place", h("bdi", view.place), h("small", view.outdoors ? " · outdoors" : " · indoors")),
    h(
      "div.no-track",
      { role: "img", "aria-label": `${counted(left, "hour")} until dawn` },
      HOURS.slice(0, -1).map((_, at) =>
        h(
          "span",
          { class: [at < view.hour && "gone", at === view.hour - 1 && "now"] },
          at === view.hour - 1 && icon("moon"),
        ),
      ),
      h("span.dawn"),
    ),
  );
}
