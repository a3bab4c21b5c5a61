/** Short messages for the eye, and announcements for a screen reader. */

import { messageOf } from "./api.js";
import { h, redraw, redrawSoon } from "./dom.js";
import { icon } from "./pieces/icons.js";

const SHOWN_MS = { good: 3000, bad: 8000 };
/** For each character, so that a long notice can be read to its end. */
const READING_MS = 60;
const ANNOUNCEMENTS_KEPT = 12;

/** @type {{ text: string, tone: "good" | "bad" } | null} */
let current = null;
let timer = 0;
let era = 0;
/** What is under way, each with the tap that began it. @type {Set<{ control: unknown, event: unknown }>} */
const attempts = new Set();

/**
 * @param {string} text
 * @param {"good" | "bad"} [tone]
 */
export function notify(text, tone = "good") {
  current = { text, tone };
  clearTimeout(timer);
  timer = setTimeout(dismiss, Math.max(SHOWN_MS[tone], text.length * READING_MS));
  redraw();
  announce(text);
}

function dismiss() {
  current = null;
  redraw();
}

/**
 * Does something that may be refused, and shows why if it is. Tapping its control again meanwhile does nothing.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  const { event } = window;
  const own = { event, control: /^(click|submit)$/.test(event?.type ?? "") && event?.currentTarget };
  if (own.control && [...attempts].some((one) => one.control === own.control && one.event !== event)) return;
  attempts.add(own);
  try {
    await work();
  } catch (error) {
    notify(messageOf(error), "bad");
  }
  attempts.delete(own);
  redraw();
}

export const attempting = () => attempts.size > 0;

/** @param {string} text */
export async function announce(text) {
  const asked = era;
  // After the redraw, since only the top layer's region is heard: a sheet makes the rest inert.
  await redrawSoon();
  if (asked !== era) return;
  const region = document.querySelector(".announcer[data-top=true]");
  region?.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (region && region.childElementCount > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}

/** Takes back all that was said, before the device changes hands. */
export function clearNotices() {
  era++;
  dismiss();
  for (const region of document.querySelectorAll(".announcer")) region.replaceChildren();
}

/** @param {boolean} top Whether this layer is the one in front. */
export function notices(top) {
  return [
    h("div.announcer.sr-only", { role: "log", "aria-live": "polite", "data-top": top }),
    top &&
      current &&
      h(
        "aside.notice",
        { key: current.text, enter: "fade", "aria-label": "Notice", "data-tone": current.tone },
        icon(current.tone === "good" ? "check" : "info"),
        current.text,
      ),
  ];
}
