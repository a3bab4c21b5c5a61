/** Who sits at the table, and who is connected. */

import { h } from "../dom.js";
import { chip } from "../pieces/gauges.js";

/** @import { Child, Seat } from "../types.js" */
/** @import { Context } from "./context.js" */

/**
 * @param {Context} b
 * @param {Seat} player
 */
function standing(b, { seat, bot, vacant }) {
  if (bot) return "bot";
  if (vacant) return "empty seat";
  return b.present.includes(seat) ? "here" : "away";
}

/**
 * @param {Context} b
 * @param {(player: Seat) => Child} [tools]
 */
export function roster(b, tools) {
  return h(
    "ul.roster",
    b.table.seats.map((player) => {
      const { seat } = player;
      const state = standing(b, player);
      return h(
        "li",
        { key: seat, enter: "rise", once: `seat:${seat}`, class: b.waiting.includes(seat) && "awaited" },
        b.who(seat),
        seat === b.you && chip("you", { tone: "accent" }),
        seat === b.table.host && chip("host"),
        h("span.presence", { "data-state": state }, state),
        tools?.(player),
      );
    }),
  );
}
