/** A Threat as everyone knows it: its picture and scene, the score, and what it has given away. */

import { card, chip, counted, h, icon, picture } from "../../../web/kit.js";
import { HOURS } from "./hours.js";

/** @import { Child } from "../../../web/types.js" */
/** @import { Board, Harm, ThreatView } from "./view.js" */

/** @type {(label: string, text: string | undefined, kind: string) => Child} */
const fact = (label, text, kind) =>
  text && h("p.no-fact", { key: label, class: kind, enter: "rise" }, h("b", label), " ", h("bdi", text));

/** @param {ThreatView} threat */
export const powerAndWeakness = ({ boon, bane }) => [
  fact("Its power", boon, "power"),
  fact("Its weakness", bane, "weakness"),
];

/** @param {ThreatView} threat */
export const clues = ({ clues: found = [] }) => found.map((clue, at) => fact(`Clue ${at + 1}`, clue, "clue"));

/**
 * Its weakness answers the clues, and takes their place.
 * @param {ThreatView} threat
 */
export const learned = (threat) => [!threat.bane && clues(threat), powerAndWeakness(threat)];

/**
 * What the group should try next.
 * @param {ThreatView} threat
 */
export function nudge({ weakened, bane, clues: found = [], wins = 0, losses = 0, goal = 0, patience = 0 }) {
  if (goal && wins >= goal) return "You have done enough. Its keeper tells how it ends.";
  if (losses >= patience) return `That is ${losses} losses. Its keeper may let the hour run out.`;
  if (weakened && goal) return "One more win will finish it.";
  if (bane) return "How do you use that against it?";
  return found.length ? "Guessed its weakness? Try it." : "What do you do?";
}

/**
 * Wins toward its goal, where that is known, and the losses that would lose the hour.
 * @param {ThreatView} threat
 * @param {number} [goal]
 */
export function score({ wins = 0, losses = 0, patience = 0, goal: known = 0 }, goal = known) {
  /** @type {(count: number, of: number, kind: string) => Child} */
  const pips = (count, of, kind) =>
    Array.from({ length: Math.min(Math.max(count, of), 12) }, (_, at) =>
      h("i", { key: `${at}:${at < count}`, class: [kind, at < count && "full"], enter: at < count && "pop" }),
    );
  const won = goal ? `${Math.min(wins, goal)} of ${goal} wins` : counted(wins, "win");
  return h(
    "div.no-score",
    h("p", h("span.no-pips", pips(wins, goal, "won"), !goal && h("i.unknown")), won),
    h("p", h("span.no-pips", pips(losses, patience, "lost")), `${Math.min(losses, patience)} of ${patience} losses`),
  );
}

/** @param {ThreatView} threat */
export const standing = ({ gone, overcome, stays, weakened }) => [
  overcome && chip([icon("check"), stays ? " Held off" : " Overcome"], { tone: "good" }),
  gone && !overcome && chip("Unbeaten", { tone: "bad" }),
  !gone && weakened && chip("Weakened", { tone: "good" }),
  stays && chip("Here next hour too", { tone: "warn" }),
];

/** @type {(b: Board, threat: ThreatView) => Child} */
export function title(b, threat) {
  if (threat.shown?.includes("name")) return h("bdi", threat.name);
  return onShow(b).length > 1 && `Threat ${b.view.threats.indexOf(threat) + 1}`;
}

/** @param {Board} b */
export function onShow({ view }) {
  const here = view.threats.filter(({ gone }) => !gone);
  return here.length || view.phase === "omen" ? here : view.threats;
}

/** @param {Board} b */
export const scenes = (b) =>
  onShow(b).map((threat) => {
    const [name, fresh] = [title(b, threat), !threat.wins && !threat.losses && !threat.gone];
    const scene = h("p.no-told", { dir: "auto" }, threat.scene);
    return h(
      "section.no-scene",
      { key: `${b.view.hour}:${b.view.threats.indexOf(threat)}`, enter: "fade" },
      picture(b, threat.picture),
      name && h("h3", name),
      h("p.no-chips", standing(threat)),
      fresh ? scene : !threat.gone && score(threat),
      learned(threat),
      !fresh && !threat.gone && b.view.phase === "scene" && !b.table.practice && h("p.no-aside", nudge(threat)),
      !fresh && h("details.fold", h("summary", "How it began"), scene),
    );
  });

/**
 * The card that the keeper is reading.
 * @param {Board} b
 */
export function omen(b) {
  const { omen: drawn, keeper, hour, past, threats } = b.view;
  const key = `omen:${hour}:${threats.length}`;
  if (drawn && !drawn.scene) return null;
  if (drawn) {
    return h(
      "section.no-dossier.secret",
      { key },
      h(
        "div.no-dossier-head",
        card(drawn.card, { key: drawn.card, enter: drawn.card ? "turn" : "deal" }),
        h(
          "div",
          h("p.eyebrow", icon("lock"), " You are this hour's keeper"),
          h("h3", h("bdi", drawn.name ?? (drawn.card?.startsWith("X") ? "A joker" : "No Threat yet"))),
        ),
      ),
      drawn.name && h("p.hint", "Only you know what this is. Read them the scene, and let them find out the rest."),
      h("p.no-told", { dir: "auto" }, drawn.scene),
      powerAndWeakness(drawn),
    );
  }
  const before = past.map(({ name }) => name);
  return h(
    "section.no-omen",
    { key },
    card(null, { enter: "deal" }),
    h("p.no-ask", hour === 1 && !threats.length ? "A siren, and only you can hear it." : "Something is coming."),
    h("p.story", b.who(keeper), " is this hour's keeper, and alone knows what it is."),
    before.length > 0 && h("p.hint", `Behind you, at ${HOURS[hour - 2]}: `, h("bdi", before.join(", "))),
  );
}

/** @type {(harm: Harm, times: number) => string} */
export function owed(harm, times) {
  const [one, many] = harm === "death" ? ["a life", "lives"] : ["an injury", "injuries"];
  return times > 1 ? `${times} ${many}` : one;
}

/** @param {Board} b */
export const toll = ({ view }) =>
  view.toll &&
  h(
    "section.no-toll",
    { key: "toll", enter: "shake" },
    icon(view.toll.harm === "death" ? "skull" : "heart"),
    h("h3", "The price: ", owed(view.toll.harm, view.toll.times)),
    h("p", view.toll.why),
  );
