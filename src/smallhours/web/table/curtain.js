/** One device for several seats. Between them it shows the public view, which is the curtain. */

import { h } from "../dom.js";
import { icon } from "../pieces/icons.js";
import { openSheet } from "../sheets.js";

/** @import { Context } from "./context.js" */

/**
 * The seats on this device, to change between.
 * @param {Context} b
 */
export function seatTabs(b) {
  const { session } = b;
  if (session.held.length < 2) return null;
  const { wanted } = session;
  return h(
    "nav.seat-tabs",
    { "aria-label": "Seats on this device" },
    b.status !== "lobby" &&
      h(
        "button.button.small",
        { "aria-label": "Hide secrets", "aria-pressed": b.you === null, onclick: () => session.turnTo(null) },
        icon("lock"),
      ),
    session.held.map((seat) =>
      h(
        "button.button.small",
        { key: seat, "aria-pressed": seat === b.you, onclick: () => seat === b.you || passTo(b, seat) },
        b.who(seat),
        wanted.includes(seat) && h("span.badge", { role: "img", "aria-label": "is waited for" }, "!"),
      ),
    ),
  );
}

/**
 * @param {Context} b
 * @param {number} seat
 */
function passTo(b, seat) {
  const { session } = b;
  if (!session.curtained) return session.turnTo(seat);
  session.turnTo(null);
  openSheet({
    title: "Pass the device",
    draw: () => [h("p.story", "What comes next is only for ", b.name(seat), "."), reveal(b, seat, "primary")],
  });
}

/**
 * @param {Context} b
 * @param {number} seat
 * @param {string | false} kind
 */
function reveal(b, seat, kind) {
  const props = { key: seat, class: kind, "data-reveal": seat, onclick: () => b.session.turnTo(seat) };
  return h("button.button", props, h("span", "I am ", b.name(seat)));
}

/**
 * In the dock: who should take the device next.
 * @param {Context} b
 */
export function curtainControls(b) {
  const { held, wanted } = b.session;
  if (held.length < 2 || b.status !== "playing") return null;
  if (b.you === null) {
    // Beside what can be done in the open, a name is only for stepping in, so it leaves the board its room.
    const open = b.all.length > 0;
    const seats = wanted.length && !open ? wanted : held;
    return [
      b.session.curtained &&
        !open &&
        h("p.hint", icon("lock"), " Secrets are hidden. Take the device, then tap your name."),
      h(
        "div.pair",
        seats.map((seat, at) => reveal(b, seat, open ? "small" : at === 0 && "primary")),
      ),
    ];
  }
  const [next] = wanted;
  if (next === undefined || wanted.includes(b.you)) return null;
  return h("button.button", { "data-pass": next, onclick: () => passTo(b, next) }, h("span", "Pass to ", b.name(next)));
}
