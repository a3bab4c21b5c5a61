/** A big stepper. Unlike the table's, it keeps whatever is typed, so that the page can say what is wrong with it. */

import { h } from "../../../../web/dom.js";
import { figure } from "./measures.js";

/**
 * @param {object} dialled
 * @param {string} dialled.label
 * @param {string} dialled.value
 * @param {(value: string) => void} dialled.set
 * @param {string} [dialled.fault]
 * @param {number[]} [dialled.steps]
 * @param {number} [dialled.least]
 * @param {number} [dialled.most]
 */
export function dial({ label, value, set, fault, steps = [1], least = 1, most = Infinity }) {
  const now = Number(value.replace(",", ".")) || 0;
  /** @param {number} by */
  const step = (by) => {
    const stuck = !fault && (by < 0 ? now <= least : now >= most);
    return h(
      "button.button",
      {
        "aria-label": `${label}: ${Math.abs(by)} ${by < 0 ? "less" : "more"}`,
        "aria-disabled": stuck,
        onclick: () => stuck || set(figure(Math.max(least, Math.min(most, now + by)))),
      },
      `${by < 0 ? "−" : "+"}${steps.length > 1 ? Math.abs(by) : ""}`,
    );
  };
  const input = h("input", {
    value,
    inputmode: "decimal",
    autocomplete: "off",
    "aria-label": label,
    "aria-invalid": Boolean(fault),
    "aria-describedby": fault && "answer",
    onfocus: (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select(),
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => set(target.value),
  });
  const less = [...steps].reverse().map((by) => step(-by));
  return h("div.aid-dial", { class: steps.length > 1 && "big" }, less, input, steps.map(step));
}
