/** Which survivor a phone is running, and how their deeds become controls. */

import { h } from "../../../web/kit.js";

/** @import { Args, Child, Props } from "../../../web/types.js" */
/** @import { Board, Deed, Hand, Place, Survivor, View } from "./view.js" */

/** @type {(view: View, who: number) => Survivor} */
export const survivor = (view, who) => view.survivors[who - 1];

/** @type {(view: View, hex: string) => Place | undefined} */
export const placeAt = (view, hex) => view.places.find((place) => place.hex === hex);

/** @type {(view: View, hex: string) => string} */
export const nameAt = (view, hex) => (view.base?.at === hex ? view.base.name : (placeAt(view, hex)?.ref.name ?? ""));

/** @type {(view: View, hex: string) => View["fights"][number] | undefined} */
export const fightAt = (view, hex) => view.fights.find(({ at }) => at === hex);

/** @param {Survivor} one */
export const alive = ({ status }) => status !== "dead" && status !== "gone";

/** @type {(hand: Hand | undefined, action: string) => Deed[]} */
export const deedsOf = (hand, action) => hand?.deeds.filter((deed) => deed.action === action) ?? [];

/** @type {(hand: Hand | undefined, action: string, target?: string | number) => Deed | undefined} */
export const deedOf = (hand, action, target) =>
  deedsOf(hand, action).find((deed) => target === undefined || deed.target === String(target));

/** @type {(b: Board, who: number | undefined) => Hand | undefined} */
export const handOf = (b, who) => b.view.hands.find((hand) => hand.who === who);

/** @type {(b: Board, deed: Deed) => import("../../../web/types.js").Offer | undefined} */
export const offerFor = (b, { action, subject }) => b.peek(action, subject);

/** @type {(b: Board, hand: Hand) => boolean} */
export const awaited = (b, hand) => hand.deeds.some((deed) => offerFor(b, deed)?.due);

/**
 * The survivor in hand. The phone turns to any who is yet to be made, and from one who has nothing to decide.
 * @param {Board} b
 * @returns {Hand | undefined}
 */
export function inHand(b) {
  const { view, local } = b;
  const held = handOf(b, local.who);
  const due = [held ?? [], view.hands].flat().filter((one) => awaited(b, one));
  const next = due.find((one) => deedOf(one, "create")) ?? due[0];
  const hand = (local.pickedAt === b.version ? held : next) ?? held ?? view.hands[0];
  local.who = hand?.who;
  return hand;
}

/**
 * Opens a sheet that closes once a deed is done from it, so that the result is seen.
 * @param {Board} b
 * @param {string} title
 * @param {(b: Board) => Child} draw
 */
export function openUntilDone(b, title, draw) {
  const { acts } = b.local;
  b.sheet(title, (now) => (now.local.acts === acts ? draw(now) : null));
}

/**
 * Props that do a deed, and close the sheets that led to it.
 * @param {Board} b
 * @param {Deed} deed
 * @param {Args} [args]
 * @returns {Props}
 */
export function doing(b, deed, args) {
  const offer = offerFor(b, deed);
  const props = b.control(offer, args);
  /** @param {Event} event */
  const onclick = (event) => {
    if (typeof props.onclick === "function") props.onclick(event);
    if (offer && b.heard(offer)) b.local.acts = (b.local.acts ?? 0) + 1;
  };
  return { ...props, onclick };
}

/**
 * A deed with its cost, and with its small print or the reason why it cannot be done.
 * @param {Board} b
 * @param {Deed | undefined} deed
 * @param {{ label?: Child, hint?: Child, kind?: string, args?: Args, ap?: number }} [options]
 */
export function deedButton(b, deed, { label, hint, kind, args, ap = deed?.ap } = {}) {
  if (!deed) return null;
  const small = deed.why || (hint ?? deed.hint);
  if (deed.fatal)
    return b.button(offerFor(b, deed), { kind: "danger", hint: deed.hint, confirm: "The Wound will kill you." });
  return h(
    "button.button",
    { key: `${deed.action}:${deed.subject}`, class: kind, ...doing(b, deed, args) },
    h("span", label ?? deed.label, Boolean(ap) && h("span.ho-whole", ` · ${ap} AP`), small && h("small", small)),
  );
}

/** @type {(hand: Hand, lead?: Child) => Child} */
export const tip = ({ tip }, lead) => tip && h("p.ho-tip", { key: tip.id, enter: "fade" }, lead, tip.text);
