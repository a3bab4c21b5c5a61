import { die, h, meter } from "../../../web/kit.js";

/** @param {import("../../../web/types.js").Board<{ candles: number, door?: { name: string, fright: number }, nerve?: number }>} b */
export const player = ({ view: { candles, door, nerve } }) => [
  meter("Candles", candles, 3),
  door && h("div.panel.stack", h("h2.title", "Next is ", door.name), meter("Fright", door.fright, 6, { tone: "bad" })),
  door && nerve && h("p.row", die(6, nerve, { enter: "roll" }), "Your nerve. Say how you feel, but never the number."),
];
export const screen = player;
