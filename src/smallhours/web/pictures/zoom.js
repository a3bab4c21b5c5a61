/** A picture up close. The browser pans it; a pinch, the wheel, a double tap or two buttons zoom it. */

import { h, redraw } from "../dom.js";
import { icon } from "../pieces/icons.js";
import { pictureUrl } from "../pieces/picture.js";
import { openSheet } from "../sheets.js";
import { latest } from "../table/context.js";

/** @import { Context } from "../table/context.js" */

const CLOSEST = 8;
const STEP = 1.6;

/**
 * @param {Context} b
 * @param {string} name
 * @param {string} title
 */
export function openZoom(b, name, title) {
  let [zoom, spread] = [1, 0];
  /** @type {HTMLElement} */
  let pane;

  /** Keeps still the point under (x, y), which is the middle unless given. @type {(to: number, x?: number, y?: number) => void} */
  function zoomTo(to, x, y) {
    const box = pane.getBoundingClientRect();
    const [across, down] = [(x ?? box.left + box.width / 2) - box.left, (y ?? box.top + box.height / 2) - box.top];
    const by = Math.max(1, Math.min(CLOSEST, to)) / zoom;
    const [left, top] = [(pane.scrollLeft + across) * by - across, (pane.scrollTop + down) * by - down];
    zoom *= by;
    pane.style.setProperty("--zoom", String(zoom));
    pane.scrollTo(left, top);
    redraw();
  }

  /** @param {TouchEvent} event */
  function pinch(event) {
    if (event.touches.length !== 2) return;
    event.preventDefault();
    const [one, other] = [event.touches[0], event.touches[1]];
    const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (event.type === "touchmove" && spread) {
      zoomTo((zoom * now) / spread, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
    }
    spread = now;
  }

  const props = {
    tabindex: 0,
    role: "group",
    "aria-label": "The picture. Arrow keys move it.",
    created: (/** @type {HTMLElement} */ element) => {
      pane = element;
    },
    ontouchstart: pinch,
    ontouchmove: pinch,
    ondblclick: (/** @type {MouseEvent} */ { clientX, clientY }) => zoomTo(zoom > 1.01 ? 1 : 3, clientX, clientY),
    onwheel: (/** @type {WheelEvent} */ event) => {
      // A pinch on a trackpad comes as the wheel with Control held.
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomTo(zoom * 0.99 ** event.deltaY, event.clientX, event.clientY);
    },
  };
  /** @type {(label: string, sign: string, by: number, stuck: boolean) => import("../types.js").Child} */
  const button = (label, sign, by, stuck) =>
    h("button.round", { "aria-label": label, "aria-disabled": stuck, onclick: () => zoomTo(zoom * by) }, icon(sign));
  openSheet({
    title,
    tall: true,
    draw() {
      const src = pictureUrl(latest(b.session) ?? b, name);
      if (!src || b.session.paused) return null;
      return h(
        "div.zoom",
        h("div.zoom-pane", props, h("img", { src, alt: title, draggable: "false" })),
        h(
          "div.zoom-tools",
          button("Zoom out", "minus", 1 / STEP, zoom < 1.01),
          button("Zoom in", "plus", STEP, zoom > CLOSEST - 0.01),
        ),
      );
    },
  });
}
