/** The context that boards and the shell draw from, made afresh for each redraw: see docs/boards.md. */

import { h, redraw, redrawIn } from "../dom.js";
import { announce } from "../notices.js";
import { seatMark } from "../pieces/seat.js";
import { preferences } from "../preferences.js";
import { playCue } from "../senses.js";
import { closeTopSheet, openSheet } from "../sheets.js";
import { Drafts, keyOf } from "./drafts.js";
import { widget } from "./fields.js";
import { lookUp } from "./library.js";

/** @import { Args, Board, Child, Offer, Snapshot, Value } from "../types.js" */
/** @import { Link } from "./link.js" */
/** @import { Session } from "./session.js" */
/**
 * @typedef {object} Shell What the shell's own parts need besides.
 * @property {Session} session
 * @property {Offer[]} all
 * @property {Child[]} docked
 * @property {() => Offer[]} untaken The game's offers that the board left.
 */
/** @typedef {Board & Shell} Context */

/** What lasts from one redraw to the next, for one seat. */
class Memory {
  drafts = new Drafts();
  local = {};
  /** When each offer with a hold first came. @type {Map<string, number>} */
  since = new Map();
  lastTapped = "";
  /** @type {Context | null} */
  latest = null;
}

/** @type {WeakMap<Link, Memory>} */
const memories = new WeakMap();

/** @param {Link} link */
function memoryOf(link) {
  const memory = memories.get(link) ?? new Memory();
  memories.set(link, memory);
  return memory;
}

/** With large text it is the whole page that scrolls, and otherwise the board. */
function toTop() {
  for (const box of document.querySelectorAll("#app, main")) box.scrollTo(0, 0);
}

/**
 * The context of the redraw in progress, for a sheet, which outlives the one that opened it.
 * @param {Session} session
 */
export const latest = (session) => memoryOf(session.link).latest;

/**
 * @param {Session} session
 * @param {Link} link
 * @returns {Context}
 */
export function contextFor(session, link = session.link) {
  const memory = memoryOf(link);
  const { offers, ...snapshot } = /** @type {Snapshot} */ (link.snapshot);
  const clocks = link.clocks();
  for (const { running, left } of clocks) if (running && left > 0) redrawIn((left % 1 || 1) * 1000);
  memory.since = new Map(
    offers.filter(({ hold }) => hold).map(({ id }) => [id, memory.since.get(id) ?? performance.now()]),
  );
  /** @type {Set<Offer>} */
  const taken = new Set();
  /** @type {(action: string, subject?: Value) => Offer[]} */
  const matching = (action, subject) =>
    offers.filter((one) => one.action === action && (subject === undefined || (one.subject ?? "") === String(subject)));
  /** @param {Offer[]} found */
  const take = (found) => {
    for (const offer of found) taken.add(offer);
    return found;
  };
  /** @param {number} seat */
  const called = (seat) => snapshot.table.seats.find((one) => one.seat === seat)?.name ?? `Seat ${seat}`;

  /** @type {Context} */
  const b = {
    ...snapshot,
    ...answering(link, memory),
    session,
    clocks,
    all: offers,
    you: link.seat,
    local: memory.local,
    docked: [],
    untaken: () => offers.filter((one) => !taken.has(one) && !one.correction && !one.action.startsWith("table.")),
    offer: (action, subject) => take(matching(action, subject).slice(0, 1))[0],
    offers: (action) => take(matching(action)),
    peek: (action, subject) => matching(action, subject)[0],
    take: (...actions) => void take(actions.flatMap((action) => matching(action))),
    dock: (...nodes) => void b.docked.push(nodes),
    sheet: (title, draw) => void openSheet({ title, draw: () => memory.latest && draw(memory.latest) }),
    close: closeTopSheet,
    toTop,
    lookUp: (table, id) => lookUp(session, { table, id }),
    term: (table, id, label) => h("button.term", { onclick: () => b.lookUp(table, id) }, label),
    name: (seat) => h("bdi", called(seat)),
    who: (seat) => h("span.who", seatMark(seat), b.name(seat)),
    called,
    redraw,
    announce,
    sound: playCue,
  };
  memory.latest = b;
  return b;
}

/**
 * The context's ways of answering an offer.
 * @param {Link} link
 * @param {Memory} memory
 * @returns {Pick<Board, "heard" | "held" | "send" | "value" | "set" | "field" | "control" | "button" | "form" | "ask">}
 */
function answering(link, memory) {
  const { drafts } = memory;
  /** The fields that this redraw has put on the page. */
  const inline = new Set();

  /** @param {Offer} offer */
  function held(offer) {
    const since = memory.since.get(offer.id);
    const left = since === undefined || !preferences.holds ? 0 : (offer.hold ?? 0) - (performance.now() - since) / 1000;
    if (left > 0) redrawIn((left % 1 || 1) * 1000);
    return Math.max(0, Math.ceil(left));
  }

  /** @type {Board["send"]} */
  async function send(offer, args) {
    if (link.heard(offer) || held(offer)) return false;
    const spent = drafts.spend(offer);
    const accepted = await link.send(offer, { ...drafts.of(offer), ...args });
    if (accepted) spent();
    redraw();
    return accepted;
  }

  /** @type {Board["value"]} */
  const value = (offer, name) => drafts.of(offer)[name] ?? offer.fields.find((one) => one.name === name)?.default;

  /** @type {Board["set"]} */
  function set(offer, name, answer) {
    drafts.set(offer, name, answer);
    redraw();
  }

  /** @type {(offer: Offer, name: string, place?: string) => Child} */
  function field(offer, name, place = "") {
    const found = offer.fields.find((one) => one.name === name);
    const group = `${place}${keyOf(offer)}:${name}`;
    inline.add(group);
    return found && widget(found, value(offer, name) ?? found.default, (answer) => set(offer, name, answer), group);
  }

  /** @type {(offer: Offer, act?: () => void) => import("../types.js").Props} */
  function wired(offer, act) {
    const wait = held(offer);
    /** @param {MouseEvent} event */
    const onclick = ({ detail }) => {
      // The second half of a double tap must not land on whatever has just taken the first one's place.
      if (wait || (detail > 1 && (offer.due || memory.lastTapped !== keyOf(offer)))) return;
      memory.lastTapped = keyOf(offer);
      act?.();
    };
    return {
      "data-action": offer.action,
      "data-subject": offer.subject ?? "",
      "data-due": offer.due,
      "data-held": wait || null,
      "aria-disabled": wait > 0 || null,
      "aria-busy": link.heard(offer) || null,
      onclick: act && onclick,
    };
  }

  /** @type {Board["button"]} */
  function button(offer, { label, args = {}, ask: asks, kind, hint } = {}) {
    if (!offer) return null;
    const unanswered = () => offer.fields.some(({ name }) => !(name in args) && !inline.has(`${keyOf(offer)}:${name}`));
    const small = hint === true ? offer.hint : hint;
    return h(
      "button.button",
      {
        key: `${keyOf(offer)}:${JSON.stringify(args)}`,
        class: kind ?? (offer.due && "primary"),
        ...wired(offer, () => ((asks ?? unanswered()) ? ask(offer, args) : send(offer, args))),
      },
      h("span", label ?? offer.label, small && h("small", small)),
    );
  }

  /** @type {(offer: Offer, presets?: Args, done?: () => void) => Child} */
  function form(offer, presets = {}, done = undefined) {
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      if (await send(offer, presets)) done?.();
    };
    return h(
      "form.stack.offer-form",
      { key: `form:${keyOf(offer)}`, "data-form": offer.action, novalidate: true, onsubmit },
      offer.hint && h("p.hint", offer.hint),
      offer.fields.map(({ name }) => !(name in presets) && field(offer, name, done && "sheet:")),
      h("button.button.primary", { type: "submit", ...wired(offer) }, offer.label),
    );
  }

  /** @type {Board["ask"]} */
  function ask(offer, presets) {
    if (link.heard(offer)) return;
    const done = openSheet({
      title: offer.label,
      draw: () => {
        const now = link.snapshot?.offers.find((one) => keyOf(one) === keyOf(offer));
        return now ? form(now, presets, done) : null;
      },
    });
  }

  return {
    heard: (offer) => link.heard(offer),
    control: (offer, args) => (offer ? wired(offer, () => send(offer, args)) : { "aria-disabled": true }),
    held,
    send,
    value,
    set,
    field,
    button,
    form,
    ask,
  };
}
