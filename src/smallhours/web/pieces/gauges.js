/** Small pieces that show or set a quantity. */

import { h } from "../dom.js";
import { icon } from "./icons.js";

/** @import { Child, Clock, Props } from "../types.js" */

const MOST_PIPS = 12;

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/**
 * @param {Child} content
 * @param {Props & { tone?: string }} [options]
 */
export function chip(content, { tone, ...props } = {}) {
  return h("span.chip", { "data-tone": tone, ...props }, content);
}

/**
 * @param {string} label
 * @param {number} value
 * @param {number} max
 * @param {Props & { tone?: string }} [options]
 */
export function meter(label, value, max, { tone, ...props } = {}) {
  const share = Math.max(0, Math.min(1, value / (max || 1)));
  return h(
    "span.meter",
    { role: "img", "aria-label": `${label}: ${value} of ${max}`, "data-tone": tone, ...props },
    h("span.meter-label", label),
    h("span.meter-figures", `${value}/${max}`),
    max <= MOST_PIPS
      ? h(
          "span.meter-pips",
          Array.from({ length: max }, (_, at) => h("span", { class: at < value && "full" })),
        )
      : h("span.meter-bar", h("span", { style: { width: `${share * 100}%` } })),
  );
}

/**
 * @param {Clock} time
 * @param {Props} [props]
 */
export function clock({ label, seconds, left, running }, props) {
  const whole = Math.max(0, Math.ceil(left));
  return h(
    "span.clock",
    { role: "timer", "data-low": whole <= Math.min(60, seconds / 4), ...props },
    running
      ? h(
          "svg.clock-dial",
          { viewBox: "0 0 20 20", "aria-hidden": true },
          h("circle", { cx: 10, cy: 10, r: 9 }),
          h("circle", { cx: 10, cy: 10, r: 3.5, pathLength: 1, "stroke-dasharray": `${whole / (seconds || 1)} 1` }),
        )
      : icon("pause"),
    h("span.clock-label", label),
    h("span.clock-time", `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`),
    !running && h("span.sr-only", "stopped"),
  );
}

/**
 * @param {{ label: string, value: number, min: number, max: number, onchange: (value: number) => void }} stepped
 * @param {Props} [props]
 */
export function stepper({ label, value, min, max, onchange }, props) {
  /** @param {number} to */
  const change = (to) => onchange(Math.max(min, Math.min(max, Math.round(to))));
  /** @type {(by: number, name: string, sign: string) => Child} */
  const step = (by, name, sign) =>
    h(
      "button.stepper-step",
      {
        "aria-label": `${name}: ${label}`,
        "aria-disabled": value + by < min || value + by > max,
        onclick: () => change(value + by),
      },
      icon(sign),
    );
  return h(
    "span.stepper",
    props ?? {},
    step(-1, "Less", "minus"),
    h("input", {
      type: "number",
      inputmode: min < 0 ? null : "numeric",
      "aria-label": label,
      min,
      max,
      value,
      onfocus: (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select(),
      onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
        change(Number.isNaN(target.valueAsNumber) ? value : target.valueAsNumber),
    }),
    step(1, "More", "plus"),
  );
}
