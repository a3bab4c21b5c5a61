/** What has been entered on the page. It is kept as typed, and lasts through a reload. */

import { recall, store } from "../../../../web/storage.js";
import { MOST_PLAYERS, measure, USUAL_DICE, whole } from "./measures.js";

/** @typedef {"us" | "them"} SideKey */
/** @typedef {{ value: string, multiplier: string, advantages: string, named: string[], people: number[] }} Side */

export const MOST_ADVANTAGES = 99;
export const SIDES = { us: "Us", them: "Them" };
export const WHOSE = { us: "Our", them: "Their" };
const KEY = "us-vs-them";

/** @returns {Side} */
export const freshSide = () => ({ value: "10", multiplier: "1", advantages: "0", named: [], people: [10] });

export const slate = recall(KEY, { us: freshSide(), them: freshSide(), players: "3", d100: false, dice: USUAL_DICE });

export const keep = () => store(KEY, slate);

/** The contest as entered, or else what is wrong, by field. */
export function readSlate() {
  /** @type {Record<string, string>} */
  const faults = {};
  /** @type {(field: string, reading: () => number) => number} */
  const read = (field, reading) => {
    try {
      return reading();
    } catch (fault) {
      faults[field] = /** @type {RangeError} */ (fault).message;
      return 1;
    }
  };
  /** @param {SideKey} key */
  const total = (key) => {
    const value = read(key, () => measure(slate[key].value, SIDES[key]));
    const times = read(`${key}-multiplier`, () => measure(slate[key].multiplier, `${WHOSE[key]} force multiplier`));
    return key in faults ? value : read(key, () => measure((value * times).toExponential(), SIDES[key]));
  };
  /** @param {SideKey} key */
  const advantages = (key) =>
    read(`${key}-advantages`, () => whole(slate[key].advantages, `${WHOSE[key]} advantages`, 0, MOST_ADVANTAGES));
  const contest = {
    us: total("us"),
    them: total("them"),
    players: read("players", () => whole(slate.players, "Players", 1, MOST_PLAYERS)),
    lead: advantages("us") - advantages("them"),
    d100: slate.d100,
    dice: slate.dice,
  };
  return { contest: Object.keys(faults).length ? null : contest, faults };
}
