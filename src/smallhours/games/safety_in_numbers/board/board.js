/** Safety in Numbers: the table top, on a phone and on the shared screen. */

import { h, icon } from "../../../web/kit.js";
import { openCharacter } from "./acting.js";
import { epilogue, heroes, posters } from "./credits.js";
import { fit, span } from "./layout.js";
import { livingAt, note, players, relationship, sheet, theDead, wayOut } from "./paper.js";
import { PROMPTS } from "./prompts.js";
import { banner, stage } from "./stage.js";

/** @import { Board } from "./view.js" */

const PITCH = "Everyone plays a handful of ordinary people. Most will not make it. See that one of yours is a hero.";

export const howToPlay = [
  "You each play a handful of ordinary people, on the day of a disaster.",
  "Have yours try things, and put the others’ in danger. A coin decides, and tails can kill.",
  "The dead pass their coins on. Try to make one of yours a hero, alive or not.",
];

/** Only a GM has anything to hide. @param {Board["view"]} view */
export const secretive = (view) => view.gm !== null;

/** @param {Board} b */
const lastWords = (b) => banner("The end", b.view.premise?.title ?? "", b.view.closing);

/** @param {Board} b */
export function player(b) {
  const { phase, places, event } = b.view;
  turnThePage(b);
  if (phase === "pitching") {
    return h(
      "div.stack.sn-phone",
      banner("Safety in Numbers", "Pick your disaster", PITCH),
      posters(b, b.offer("choose_scenario")),
      b.button(b.offer("invent")),
      gmNotes(b),
    );
  }
  if (b.view.closing && phase !== "closing") {
    return h(
      "div.stack.sn-phone",
      lastWords(b),
      PROMPTS[phase]?.(b),
      heroes(b),
      phase === "over" && epilogue(b),
      gmNotes(b),
    );
  }
  const tappable = (/** @type {import("./view.js").Character} */ one) =>
    note(b, one, { onclick: () => openCharacter(b, one.id) });
  return h(
    "div.stack.sn-phone",
    stage(b),
    PROMPTS[phase]?.(b),
    gmNotes(b),
    h(
      "section.stack.sn-table",
      h("h2", "Where everyone is"),
      players(b),
      h(
        "div.sn-sheets",
        places.map((place) => sheet(b, place, tappable)),
      ),
    ),
    event && theDead(b, Number.POSITIVE_INFINITY),
  );
}

/**
 * A new part of the story, or a new question for this player, is read from the top. Other players' scenes move nothing.
 * @param {Board} b
 */
function turnThePage(b) {
  const { phase, awaited, event, closing, scenes } = b.view;
  const asked = b.you !== null && awaited.includes(b.you);
  b.turnPage(event && !closing ? "story" : phase, asked && `${phase} ${scenes}`);
}

/** @param {Board} b */
function gmNotes(b) {
  const { notes } = b.view;
  return (
    notes !== null &&
    h(
      "details.fold.secret.sn-secret",
      h("summary", icon("lock"), " Your private notes"),
      h("p.story", h("bdi", notes || "Nothing yet.")),
      b.button(b.offer("take_notes"), { label: "Write in them" }),
    )
  );
}

/** @param {Board} b */
export function screen(b) {
  const { phase, dead } = b.view;
  if (phase === "pitching") return h("div.sn-screen.sn-foyer", h("p.story", PITCH), posters(b));
  if (b.view.closing && phase !== "closing") return h("div.sn-screen.sn-ending", lastWords(b), heroes(b), epilogue(b));
  const told = dead.length <= 4 ? 4 : dead.length <= 11 ? 2 : dead.length <= 36 ? 1 : 0;
  return h(
    "div.sn-screen.sn-playing",
    stage(b),
    tableTop(b),
    theDead(b, told, dead.length <= 8 && wayOut(b)),
    players(b),
  );
}

/** @param {Board} b */
function tableTop(b) {
  const { places } = b.view;
  const half = Math.ceil(places.length / 2);
  const rows = [places.slice(0, half), places.slice(half)];
  const counts = rows.map((row) => row.map(({ id }) => livingAt(b, id).length));
  const { size, depths, detail } = fit(counts);
  return h(
    "section.sn-top",
    { "aria-label": "Where everyone is", "data-detail": detail, style: { "--type": `${size}rem` } },
    rows.map((row, at) =>
      h(
        "div.sn-row",
        { style: { "--depth": depths[at] } },
        row.map((place, across) =>
          sheet(
            b,
            place,
            (one) => note(b, one, { enter: "pop" }, detail === "relationship" && h("span", relationship(b, one))),
            { "--span": span(counts[at][across], depths[at]) },
          ),
        ),
      ),
    ),
  );
}
