/** Characters: a whole sheet, and the small cards of the party. */

import { chip, counted, h, icon, joined, meter, picture, seatColour, seatMark, zoomable } from "../../../web/kit.js";

/** @import { Child } from "../../../web/types.js" */
/** @import { Board, Character, Member } from "./view.js" */

const CONDITIONS = { well: "", wounded: "Wounded", incapacitated: "Incapacitated", dead: "Dead" };

/**
 * @param {number} count
 * @param {boolean} [short] As one disc and a figure.
 */
export function tokens(count, short = false) {
  const label = counted(count, "re-roll token");
  const discs = Array.from({ length: short ? 1 : count }, () => h("span", icon("undo")));
  return count > 0 && h("span.simul-tokens", { role: "img", "aria-label": label, title: label }, discs, short && count);
}

/**
 * @param {Character} character
 * @param {boolean} [short]
 */
export function levels({ characteristics }, short = false) {
  return h(
    "span.simul-levels",
    characteristics.map(({ name, level, now }) =>
      h(
        "span.simul-level",
        { key: name, class: now < level && "hurt" },
        short
          ? h("span", h("span", { "aria-hidden": true }, name.slice(0, 3)), h("span.sr-only", name))
          : h("span", h("bdi", name)),
        h("b", { key: now, enter: "pop" }, now, now < level && h("small", `/${level}`)),
      ),
    ),
  );
}

/** @param {Character} character */
export const specials = (character) => character.specials?.map((one) => chip(["★ ", h("bdi", one)], { tone: "warn" }));

/** @param {Record<string, string | undefined>} words */
export function details(words) {
  const written = Object.entries(words).filter(([, text]) => text);
  const terms = written.map(([name, text]) => h("div", h("dt.eyebrow", name), h("dd", { dir: "auto" }, text)));
  return terms.length > 0 && h("dl.simul-details", terms);
}

/** @param {Member} member */
export function marks({ away, condition, character, steps, proposal }) {
  const state = condition && CONDITIONS[condition];
  return [
    away && chip("Away"),
    state && chip([icon(condition === "dead" ? "skull" : "heart"), state], { tone: "bad", key: state, enter: "shake" }),
    character?.armour && chip([icon("shield"), "Armour"], { class: "simul-minor" }),
    proposal
      ? chip(h("span", "Asks for ", h("bdi", proposal)), { tone: "accent" })
      : steps && chip(counted(steps, "level-up"), { tone: "accent" }),
  ];
}

/**
 * @param {Board} b
 * @param {Member} member
 * @param {Child} [tools]
 */
export function sheet(b, member, tools) {
  const { character, seat } = member;
  return h(
    "section.panel.stack.simul-sheet",
    { key: `sheet:${seat}`, style: { "--seat": seatColour(seat) } },
    h(
      "div.row.simul-spread",
      zoomable(b, character?.picture, character?.name ?? "", { class: "simul-likeness" }),
      h("div.simul-whose", h("p.hint", b.who(seat)), h("h2", h("bdi", character?.name ?? "No character yet"))),
      member.tokens > 0 &&
        h("p.hint.simul-held", tokens(member.tokens), h("span", { "aria-hidden": true }, "Re-rolls")),
    ),
    character &&
      h(
        "div.simul-meters",
        character.characteristics.map(({ name, level, now }) =>
          meter(name, now, level, { tone: now < level ? "bad" : "accent" }),
        ),
      ),
    h("div.row", marks(member), character && specials(character)),
    character?.dormant &&
      h(
        "p.hint",
        "Kept for another campaign: ",
        joined(character.dormant.map(({ name, level }) => h("bdi", `${name} ${level}`))),
      ),
    tools && h("div.row", tools),
    details(b.view.details[seat] ?? {}),
  );
}

/**
 * @param {Board} b
 * @param {Member[]} members
 */
export function partyCards(b, members) {
  /** @param {Member} member */
  const card = (member) => {
    const { seat, character, intention } = member;
    return h(
      "li.simul-member",
      { key: seat, class: member.away && "away", style: { "--seat": seatColour(seat) } },
      h(
        "p.simul-name",
        { key: character?.name, enter: "fade" },
        picture(b, character?.picture, { class: "simul-portrait" }),
        h("bdi", character?.name ?? (b.view.phase === "closed" ? "No character" : "Choosing…")),
      ),
      h("p.simul-player", h("span", seatMark(seat), " ", b.name(seat)), tokens(member.tokens)),
      character && levels(character, true),
      h("p.row.simul-marks", marks(member)),
      intention && h("p.simul-intention", { key: intention, enter: "rise", dir: "auto" }, `“${intention}”`),
    );
  };
  return members.length > 0 && h("ul.simul-party", { "aria-label": "The party" }, members.map(card));
}
