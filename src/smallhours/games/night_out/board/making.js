/** Before the siren: who you are, and whom you care for. */

import { h } from "../../../web/kit.js";
import { cast, ownBonds } from "./cast.js";

/** @import { Board } from "./view.js" */

/** @param {Board} b */
export const prologue = (b) =>
  h(
    "section.no-prologue",
    h("p.eyebrow", "A few minutes to nine"),
    h("h2", h("bdi", b.view.place)),
    h("p.story", "The usual table, the usual people. It has been a good night so far."),
  );

/** @param {Board} b */
export function making(b) {
  const offer = b.offer("character");
  const first = h(
    "div.no-first",
    h("p.hint", "Whoever last went out drinking narrates first. For now, that is ", b.who(b.view.narrator), "."),
    b.button(b.offer("claim"), { kind: "plain" }),
  );
  if (!offer) return h("div.no-phone", prologue(b), cast(b), ownBonds(b), first);
  const form = h(
    "div.no-phone",
    h("h2.no-ask", b.view.hour ? "Who has just walked in?" : "Who are you tonight?"),
    h("div.panel.stack", b.field(offer, "name"), b.field(offer, "phrase")),
    h("div.panel.stack", h("p.hint", offer.hint), b.field(offer, "most"), b.field(offer, "least")),
    !b.view.hour && first,
  );
  b.dock(h("div.no-pair", b.button(b.offer("suggest"), { label: "Someone else" }), b.button(offer)));
  return form;
}
