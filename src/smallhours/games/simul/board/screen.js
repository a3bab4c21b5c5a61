/** The shared screen: a picture and its words over the party, or the felt alone. */

import { die, fitted, h, picture, seatColour, seatMark, shortened } from "../../../web/kit.js";
import { felt } from "./felt.js";
import { levels, marks, tokens } from "./sheet.js";
import { aftermath, clue, heading, KINDS, titleWords } from "./story.js";

/** @import { Moment } from "../../../web/types.js" */
/** @import { Board, Member, Roll, Told } from "./view.js" */

const ONE_ROW = 5;
/** As much as can be read from a sofa. The phones have it all. */
const LONGEST_OPENING = 500;
/** The drawings that have the sea in earshot. */
const SEA = /lighthouse|quay|reef|lamp-room/;

/** @param {Board} b */
export function scenery({ view }) {
  const name = (view.phase !== "gathering" && view.phase !== "closed" && view.scene?.picture) || view.picture;
  const hurt = view.party.filter(({ condition }) => condition && condition !== "well").length / view.party.length;
  const danger = view.contest ? 0.55 - view.contest.odds.lean * 0.35 : hurt * 0.4;
  return { picture: name, danger, ambience: SEA.test(name) ? "sea" : "hearth" };
}

/**
 * Each die in its player's colour, with a ring round those that carried the party.
 * @param {Board} _
 * @param {Moment} moment
 */
export function moment(_, { kind, data }) {
  if (kind !== "dice") return null;
  const { dice, sides, target } = /** @type {Roll} */ (data);
  const each = dice.map(({ seat, face }, at) =>
    h(
      "span",
      { class: face >= target && "hit" },
      die(sides, face, { colour: seat, enter: "roll", style: { "--delay": `${Math.min(at * 0.1, 0.5)}s` } }),
    ),
  );
  return h("div.simul-thrown", { style: { "--count": Math.max(4, dice.length) } }, each);
}

/** @param {Board} b */
export function screen(b) {
  const { contest, party, showing } = b.view;
  if (contest) {
    const { stakes, us, them, hands } = contest;
    const size = JSON.stringify([stakes, us.parts, them.parts, us.named, them.named, hands.length, b.view.verdict]);
    return h("div.simul.simul-screen", fitted(size + (b.view.phase === "landed")), felt(b, contest));
  }
  if (showing?.kind === "handout" && showing.picture) return handout(b, showing);
  const across = party.length > ONE_ROW ? Math.ceil(party.length / 2) : party.length;
  return h(
    "div.simul.simul-screen.simul-story",
    { key: "story", class: party.length > ONE_ROW && "crowded", style: { "--across": across } },
    story(b),
    h(
      "ul.simul-cast",
      { "aria-label": "The party" },
      party.map((one) => member(b, one)),
    ),
  );
}

/** @param {Board} b */
function story(b) {
  const { view } = b;
  const told = view.phase === "talking" ? (view.showing ?? view.scene) : null;
  const latest = view.showing ? null : aftermath(b);
  const found = !view.showing && view.phase === "talking" && view.clues.find(({ id }) => id === view.clue_here);
  const text = view.passage?.text ?? told?.text;
  const words = told
    ? [
        told === view.scene ? heading(b, told) : [h("p.eyebrow", KINDS[told.kind]), h("h2.title", h("bdi", told.name))],
        latest || [h("p.story.simul-prose", { dir: "auto" }, text), place(b)],
      ]
    : titleWords(b, shortened(view.pitch, LONGEST_OPENING));
  const size = JSON.stringify([
    view.phase,
    told?.name,
    text,
    view.pitch,
    view.verdict,
    view.percentiles,
    view.party.length,
  ]);
  return h(
    "div.simul-stage",
    h(
      "div.simul-frame",
      picture(b, told?.picture || scenery(b).picture, { enter: "fade" }),
      found && h("div.simul-found", fitted(found.name + found.text), clue(b, found)),
    ),
    h("section.simul-words", { ...fitted(size), enter: "fade" }, words),
  );
}

/** @param {Board} b */
const place = ({ view: { passage } }) => passage && h("p.hint", `${passage.number} of ${passage.of}`);

/**
 * @param {Board} b
 * @param {Told} shown
 */
function handout(b, { name, text, picture: its }) {
  const words = b.view.passage?.text ?? text;
  return h(
    "figure.simul.simul-screen.simul-handout",
    { key: "handout", enter: "fade" },
    picture(b, its, { alt: name }),
    h("figcaption", h("strong", h("bdi", name)), words && [" · ", h("bdi", words)], place(b)),
  );
}

/**
 * @param {Board} b
 * @param {Member} one
 */
function member(b, one) {
  const { seat, character, intention, tokens: held } = one;
  const size = JSON.stringify([one, b.view.party.length]);
  return h(
    "li",
    { key: seat, class: [one.away && "away", intention && "speaking"], style: { "--seat": seatColour(seat) } },
    h(
      "div.simul-member",
      fitted(size),
      h(
        "p.simul-name",
        picture(b, character?.picture, { class: "simul-portrait" }) || seatMark(seat),
        h("bdi", character?.name ?? one.player),
        tokens(held, true),
      ),
      character && character.name !== one.player && h("p.simul-player", h("bdi", one.player)),
      character
        ? levels(character, true)
        : h("p.simul-parts", b.view.phase === "closed" ? "No character" : "Choosing a character…"),
      h("p.row.simul-marks", marks(one)),
      intention && h("p.simul-intention", { dir: "auto" }, `“${intention}”`),
    ),
  );
}
