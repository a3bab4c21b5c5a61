/** A row of tabs, of which one is open. */

import { h } from "../dom.js";

/**
 * @param {string} label What the row chooses, for a screen reader.
 * @param {Record<string, string>} titles Each tab's title, by its name.
 * @param {string} open
 * @param {(name: string) => void} onchoose
 */
export function tabs(label, titles, open, onchoose) {
  return h(
    "div.tab-row",
    { role: "group", "aria-label": label },
    Object.entries(titles).map(([name, title]) =>
      h("button", { key: name, "aria-pressed": name === open, onclick: () => onchoose(name) }, title),
    ),
  );
}
