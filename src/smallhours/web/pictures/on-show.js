/** A picture that someone shows the table on the spot, in any game. */

import { h } from "../dom.js";
import { attempt } from "../notices.js";
import { picture } from "../pieces/picture.js";
import { menuItem, openSheet } from "../sheets.js";
import { latest } from "../table/context.js";
import { uploadPicture, zoomable } from "./handling.js";

/** @import { Context } from "../table/context.js" */

/** Across the whole shared screen. @param {Context} b */
export function fullScreen(b) {
  const shown = b.table.showing;
  return (
    shown &&
    !b.session.paused &&
    h(
      "figure.on-screen",
      { key: shown.picture, enter: "fade" },
      picture(b, shown.picture, { alt: shown.caption || `A picture from ${b.called(shown.seat)}` }),
      shown.caption && h("figcaption", { dir: "auto" }, shown.caption),
    )
  );
}

/** Above the board, on a phone. @param {Context} b */
export function onShow(b) {
  const shown = b.table.showing;
  if (!shown || b.session.paused) return null;
  return h(
    "section.panel.stack.on-show",
    { key: shown.picture, enter: "rise", created: b.toTop },
    zoomable(b, shown.picture, shown.caption || "A picture"),
    h(
      "div.row",
      h("p", b.who(shown.seat), shown.caption && [": ", h("bdi", shown.caption)]),
      b.button(b.peek("table.hide_picture"), { kind: "quiet" }),
    ),
  );
}

/**
 * The menu's row for showing one.
 * @param {Context} b
 * @param {() => void} leaveMenu
 */
export function showItem(b, leaveMenu) {
  const onclick = () => {
    leaveMenu();
    openShowing(b);
  };
  return b.you !== null && menuItem("eye", "Show a picture", "A photo or a map, to everyone or to one", { onclick });
}

/** @param {Context} opened */
function openShowing({ session }) {
  /** @type {string | undefined} */
  let chosen;
  const close = openSheet({
    title: "Show a picture",
    draw() {
      const b = latest(session);
      if (!b) return null;
      const offer = b.peek("table.show_picture");
      const mine = offer?.fields[0].kind === "choice" ? offer.fields[0].choices : [];
      const ready = offer && mine.some(({ value }) => value === chosen) && b.about(offer, chosen ?? "");
      /** @param {string} name */
      const choose = (name) => {
        chosen = name;
      };
      const add = () => uploadPicture(b, choose);
      const makeRoom = () => attempt(async () => (await import("./room.js")).openRoom(session));
      const down = mine.filter(({ value }) => b.table.taken_down.includes(String(value)));
      const putBack = down.map(({ value, label }) =>
        h("button.button", { key: value, onclick: () => choose(String(value)) }, `Put back ${label.toLowerCase()}`),
      );
      const earlier = mine
        .filter((one) => !down.includes(one))
        .map(({ value, label }) =>
          h(
            "button.bare",
            { key: value, "aria-label": label, onclick: () => choose(String(value)) },
            picture(b, String(value)),
          ),
        );
      if (!ready) {
        return [
          h("button.button.primary", { onclick: add }, "Choose a photo or a map"),
          h("p.hint", "Nobody sees it until you say so. Its location data is removed."),
          h("button.button.quiet", { onclick: makeRoom }, "Make room for more"),
          earlier.length > 0 && [h("h3.eyebrow", "Or one that you sent before"), h("div.thumbnails", earlier)],
          down.length > 0 && [h("h3.eyebrow", "Taken down by the X-card: ask the table first"), putBack],
        ];
      }
      const onclick = async () => (await b.send(ready, { picture: chosen ?? "" })) && close();
      return [
        picture(b, chosen, { class: "preview", alt: "The picture that you chose" }),
        b.field(ready, "caption"),
        b.field(ready, "to"),
        h("button.button.primary", { ...b.control(ready), onclick }, "Show it"),
        h("button.button.quiet", { onclick: () => choose("") }, "Choose another"),
      ];
    },
  });
}
