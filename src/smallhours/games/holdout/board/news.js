/** What has just happened: a move's result, a night, a death, the end. */

import { counted, h } from "../../../web/kit.js";
import { horizon } from "./art.js";
import { graves, milestones } from "./base.js";
import { outcome } from "./checks.js";
import { link, said } from "./names.js";

/** @import { Line } from "../../../web/types.js" */
/** @import { Board, News, View } from "./view.js" */

/**
 * All that a player would take to be their own business. With no survivors of their own, everything is.
 * @param {View} view
 */
function ownAffairs({ hands, survivors, fights, day, last }) {
  const mine = hands.map(({ who }) => survivors[who - 1]);
  const fighting = fights.filter(({ at }) => mine.some((one) => one.at === at));
  return JSON.stringify(hands.length ? [day, mine, fighting] : [day, survivors, fights, last]);
}

/**
 * Compares the table with how it stood at the last look, and keeps what is news to this page.
 * @param {Board} b
 */
export function follow({ view, version, chronicle, local }) {
  const { before } = local;
  if (before?.version === version) return;
  local.before = { version, view, lines: new Set(chronicle.map(({ id }) => id)) };
  if (!before || before.view.expedition !== view.expedition) {
    Object.assign(local, { news: undefined, interlude: null });
    return;
  }
  const news = {
    version,
    lines: chronicle.filter(({ id, kind }) => !before.lines.has(id) && kind !== "speech"),
    check: (view.last?.count ?? 0) > (before.view.last?.count ?? 0) ? view.last : null,
    fallen: view.memorial.slice(before.view.memorial.length),
    dawn: (view.night?.day ?? 0) > (before.view.night?.day ?? 0),
  };
  const bereaved = view.hands.some(({ who }) => before.view.survivors[who - 1]?.name === news.fallen.at(-1)?.name);
  if (news.dawn || (news.fallen.length && (bereaved || !view.hands.length))) {
    Object.assign(local, { interlude: news, news: undefined });
  } else if (ownAffairs(view) !== ownAffairs(before.view)) {
    // A player who has moved on is done with the night. The shared screen takes its time.
    Object.assign(local, { news, interlude: view.hands.length ? null : local.interlude });
  }
}

/** @param {Line[]} lines */
const entries = (lines) =>
  lines.length > 0 &&
  h(
    "ul.ho-lines",
    lines.map(({ id, kind, text }) => h("li", { key: id, "data-kind": kind }, text)),
  );

/**
 * The lines that `outcome` does not already tell.
 * @param {News} news
 */
function besidesTheCheck({ lines, check }) {
  if (!check) return lines;
  const cause = `${check.against}: `;
  return lines
    .filter(({ text }) => !text.includes(` against ${check.tn}, `))
    .map((line) => (line.text.startsWith(cause) ? { ...line, text: line.text.slice(cause.length) } : line));
}

/**
 * What came of the latest move, if it was more than a walk.
 * @param {Board} b
 * @param {boolean} fighting
 */
export function result(b, fighting) {
  const { news } = b.local;
  if (!news) return null;
  // A new place tells its own story, in its panel.
  const worthTelling = (/** @type {Line} */ { kind, cue }) =>
    kind === "result" || kind === "grim" || cue || (kind === "note" && (fighting || news.check));
  const lines = besidesTheCheck(news).filter(worthTelling);
  return (
    Boolean(news.check || lines.length) &&
    h(
      "div.panel.ho-result",
      { key: `result:${news.version}`, enter: "fade" },
      news.check && outcome(b, news.check),
      entries(lines),
    )
  );
}

/**
 * Last night's event, and what else the dark brought.
 * @param {Board} b
 */
export function lastNight(b) {
  const event = b.view.night?.event;
  return (
    event &&
    h("div.ho-event", h("h3", link(b, event.ref)), h("p.ho-flavour", event.text), h("p.hint", said(event.effects)))
  );
}

/**
 * A night or a death, told in full.
 * @param {Board} b
 * @param {News} news
 */
export function interlude(b, news) {
  const { day, days, night } = b.view;
  const left = days - (night?.day ?? 0);
  // The night's own story is told from the view, so that it goes if the X-card takes it away.
  const retold = (/** @type {Line} */ { kind, text }) =>
    kind === "chapter" || (news.dawn && kind === "story") || (kind === "note" && text.endsWith(" rests."));
  const shifted = news.dawn ? (night?.shifted.length ?? 0) : 0;
  const tide =
    left > 1 ? `The sea returns in ${counted(left, "day")}.` : left ? "The sea returns tonight." : "The sea is coming.";
  return [
    h(
      "div.ho-vista",
      horizon(news.dawn && left !== 0 ? "dawn" : "night", { enter: "ho-daybreak" }),
      h(
        "h2",
        !news.dawn ? "A death" : left ? `Day ${day}` : "The last hour",
        news.dawn && days > 0 && h("small", tide),
      ),
    ),
    news.check && outcome(b, news.check),
    news.fallen.length > 0 && graves(news.fallen),
    news.dawn && lastNight(b),
    entries(besidesTheCheck(news).filter((line) => !retold(line))),
    shifted > 0 && h("p.hint", `The land has shifted: the mist is back over ${counted(shifted, "place")}.`),
  ];
}

/**
 * @param {Board} b
 * @param {NonNullable<View["ending"]>} end
 */
export function ending(b, { won, text }) {
  const { view } = b;
  const built = view.projects.filter(({ status }) => status === "built").length;
  const living = view.survivors.filter(({ status }) => status === "up" || status === "resting");
  const last = b.local.interlude ?? b.local.news;
  return h(
    "div.stack.ho-ending",
    { key: "ending" },
    h(
      "div.ho-vista",
      horizon(won ? "rescued" : "lost", { enter: "ho-tide" }),
      h("h2", won ? "Rescued" : "Lost", h("small", `Day ${view.day} · ${counted(built, "Project")} built`)),
    ),
    h(
      "p.story",
      won && living.length
        ? ["Aboard: ", h("bdi", living.map(({ name }) => name).join(", ")), "."]
        : won
          ? text
          : view.base
            ? [h("bdi", view.base.name), " will still be there when the sea next goes out."]
            : "No Base was made, and nothing is left to find.",
    ),
    milestones(view),
    last?.check && outcome(b, last.check),
    view.memorial.length > 0 && graves(view.memorial.filter(({ expedition }) => expedition === view.expedition)),
  );
}
