/** The spotlight: what is being told or tossed for right now, with its odds. */

import { chip, coin, h, icon, joined, seatMark } from "../../../web/kit.js";
import { character, placeOf } from "./paper.js";

/** @import { Child } from "../../../web/types.js" */
/** @import { Board, Member, Odds, Ratio, Scene } from "./view.js" */

const ROOMY_GROUP = 3;
const AFTER_THE_TOSS = { "--delay": "0.9s" };

/** @type {Record<string, [words: string, tone: string]>} */
const STANDINGS = {
  through: ["Through", "good"],
  carried: ["Brought through", "good"],
  paid: ["Paid a coin", "warn"],
  failed: ["Failed", "warn"],
  robbed: ["Lost a coin", "warn"],
  doomed: ["About to die", "bad"],
  dead: ["Dead", "bad"],
  "gave-life": ["Gave their life", "bad"],
  untouched: ["Unharmed", "good"],
};
/** @type {Record<string, [words: string, tone: string]>} */
const LEVELS = { elementary: ["Elementary", "good"], tricky: ["Tricky", "warn"], risky: ["Risky", "bad"] };

/** @type {(ratio: Ratio) => string} */
const inWords = ([times, of]) => (times === of ? "for certain" : `${times} in ${of}`);

/**
 * The odds as phrases: "succeeds 3 in 4", "dies 1 in 4".
 * @param {Odds} odds
 */
export function oddsInWords({ succeeds, dies, pays }) {
  const price = pays[0] ? `loses a coin ${inWords(pays)}` : "cannot die";
  return [succeeds[0] ? `succeeds ${inWords(succeeds)}` : "fails", dies[0] ? `dies ${inWords(dies)}` : price];
}

/** @param {Odds} odds */
function oddsBar(odds) {
  const [good, bad] = [odds.succeeds, odds.dies].map(([times, of]) => times / of);
  return h(
    "div.sn-odds",
    { key: JSON.stringify(odds), enter: "fade" },
    h("span.sn-bar", { style: { "--hopeful": `${good * 100}%`, "--deadly": `${bad * 100}%` } }),
    oddsInWords(odds).map((phrase) => h("span", phrase)),
  );
}

/** @type {(b: Board, scene: Scene, member: Member) => Child} */
function contender(b, scene, { character: id, level, standing, tosses, odds }) {
  const one = character(b, id);
  const [words, tone] = STANDINGS[standing] ?? LEVELS[level];
  const tossed = tosses.map((heads, at) =>
    coin(heads ? "heads" : "tails", { key: at, enter: "toss", once: `${scene.number}:${id}:${at}` }),
  );
  return h(
    "li.sn-contender",
    { key: id },
    h(
      "span.sn-tosses",
      tossed,
      standing === "to-toss"
        ? coin(null, { class: "sn-untossed" })
        : !tosses.length && icon(tone === "bad" ? "skull" : "shield"),
    ),
    h("strong", seatMark(one.seat), " ", h("bdi", one.name)),
    h(
      "span.sn-standing",
      { key: words, enter: "fade", style: tosses.length ? AFTER_THE_TOSS : {} },
      chip(words, { tone }),
    ),
    odds && standing === "to-toss" && oddsBar(odds),
  );
}

/** @type {(b: Board, scene: Scene) => Child} */
function underTheLight(b, scene) {
  const lead = character(b, scene.members[0].character);
  const tossed = scene.members.some(({ tosses }) => tosses.length);
  const size = scene.members.length;
  return h(
    "section.sn-stage.sn-scene",
    { key: `scene ${scene.number}`, enter: "rise", "aria-label": "The scene", class: `sn-${scene.kind}` },
    h(
      "div.sn-telling",
      h("p.eyebrow", scene.big ? "The big task" : `Scene ${scene.number}`, " · ", placeOf(b, lead)),
      h("h2", { class: scene.title.length > (size > 1 ? 30 : 60) && "sn-long" }, scene.title),
      scene.danger &&
        h("p.story", { class: scene.danger.length > (size > 1 ? 60 : 130) && "sn-long" }, h("bdi", scene.danger)),
      h(
        scene.verdict ? "p.sn-verdict" : "p.sn-rule",
        { key: scene.verdict || scene.rule, enter: "fade", style: tossed ? AFTER_THE_TOSS : {} },
        scene.verdict || scene.rule,
      ),
    ),
    size > 2 * ROOMY_GROUP
      ? throng(b, scene)
      : h(
          "ul.sn-contenders",
          { class: size > ROOMY_GROUP && "sn-crowd" },
          scene.members.map((member) => contender(b, scene, member)),
        ),
  );
}

/** A group too large to list: a coin each, gathered by how they stand. @type {(b: Board, scene: Scene) => Child} */
function throng(b, scene) {
  /** @type {Map<string, Member[]>} */
  const alike = new Map();
  for (const member of scene.members) {
    const { standing, level, odds } = member;
    const words = STANDINGS[standing]?.[0] ?? `${LEVELS[level][0]}: ${odds && oddsInWords(odds).join(", ")}`;
    alike.set(words, [...(alike.get(words) ?? []), member]);
  }
  const piece = (/** @type {Member} */ { character: id, tosses, standing }) => {
    const side = standing === "to-toss" || !tosses.length ? null : tosses.at(-1) ? "heads" : "tails";
    return coin(side, { key: `${id}:${side}`, enter: side && "toss", "aria-hidden": true });
  };
  return h(
    "ul.sn-throng",
    [...alike].map(([words, members]) =>
      h(
        "li",
        { key: words },
        h("strong", `${members.length} · ${words}`),
        h("span", members.map(piece)),
        h("small", joined(members.map((one) => h("bdi", character(b, one.character).name)))),
      ),
    ),
  );
}

/**
 * @param {Child} eyebrow
 * @param {string} title
 * @param {string} words
 * @param {string} [mood]
 */
export function banner(eyebrow, title, words, mood) {
  return h(
    "section.sn-stage",
    { key: title + words, enter: mood ? "shake" : "rise", class: mood, "aria-label": "The scene" },
    h(
      "div.sn-telling",
      h("p.eyebrow", eyebrow),
      h("h2", h("bdi", title)),
      words && h("p.story", { class: words.length > 330 && "sn-long" }, h("bdi", words)),
    ),
  );
}

/** @param {Board} b */
export function stage(b) {
  const { phase, premise, scene, narration, event, closing, places } = b.view;
  const title = premise?.title ?? "";
  if (phase === "closing") return banner("Is this the end?", title, closing);
  if (scene) return underTheLight(b, scene);
  if (event) return banner("And then it happens", title, event, "sn-event");
  if (narration) return banner("The calm before", places[narration[0] - 1].name, narration[1]);
  return banner(phase === "writing" ? "Meet the cast" : "The calm before", title, premise?.setting ?? "");
}
