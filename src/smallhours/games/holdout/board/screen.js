/** Holdout from the sofa: the whole map, or the fight that matters, with the latest card beside it. */

import { h } from "../../../web/kit.js";
import { milestones, omens, shortages, stores } from "./base.js";
import { odds, outcome, reveal } from "./checks.js";
import { arena } from "./fight.js";
import { map } from "./map.js";
import { ending, follow, interlude, lastNight } from "./news.js";
import { portrait } from "./pack.js";
import { roster } from "./party.js";

/** @import { Board } from "./view.js" */

const WHOLE = { width: 400, height: 260, least: 0, most: 1.15 };
const INSET = { width: 300, height: 200, least: 0, most: 1 };

/** @param {Board} b */
export function screen(b) {
  const { view, local } = b;
  follow(b);
  if (view.ending) return ending(b, view.ending);
  const fight = view.fights.find(({ party }) => party.includes(view.last?.who ?? 0)) ?? view.fights[0];
  const arriving = view.survivors.filter(({ status }) => status === "new");
  const centre = local.interlude
    ? h("div.ho-interlude", { key: `interlude:${local.interlude.version}` }, interlude(b, local.interlude))
    : fight
      ? arena(b, fight, false)
      : arriving.length === view.survivors.length
        ? h(
            "div.ho-arrivals",
            { key: "arrivals" },
            arriving.map((one) => h("div.panel", { key: one.who }, h("p", b.who(one.seat)), portrait(b, one))),
          )
        : h("div.ho-chart", { key: "map" }, map(b, WHOLE), h("p.row.ho-omens", omens(view)));
  return h(
    "div.ho-screen",
    milestones(view),
    h("div.ho-centre", centre, reveal(b, (local.interlude ?? local.news)?.check)),
    h(
      "div.stack.ho-side",
      fight || local.interlude
        ? h("div.ho-chart", map(b, INSET))
        : h("div.panel.stack.ho-part", h("p.story", view.goal.text), h("p.hint", shortages(view)), stores(b)),
      view.last ? h("div.panel", outcome(b, view.last)) : lastNight(b),
      h("div.panel", odds(view.deck)),
    ),
    roster(b, view.survivors),
  );
}
