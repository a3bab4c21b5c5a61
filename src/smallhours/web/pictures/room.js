/** Deleting pictures, to make room at the table for more. */

import { call } from "../api.js";
import { h } from "../dom.js";
import { attempt, notify } from "../notices.js";
import { counted } from "../pieces/gauges.js";
import { icon } from "../pieces/icons.js";
import { picture } from "../pieces/picture.js";
import { confirmFirst, openSheet } from "../sheets.js";
import { latest } from "../table/context.js";

/** @import { Context } from "../table/context.js" */
/** @import { Session } from "../table/session.js" */
/** @import { Deletable } from "../types.js" */

const USED =
  "A deleted picture goes for everyone: from the story, with its caption, and from any page or sheet. " +
  "To keep the story as it is, download it first. If someone else sent the same file, it stays until they delete it.";

/** @param {number} bytes */
const sizeOf = (bytes) => (bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} kB` : `${(bytes / 2 ** 20).toFixed(1)} MB`);

/** @param {Session} session */
export async function openRoom(session) {
  const [path, { token }] = [`${session.api}/pictures`, session.connection];
  /** @type {Deletable[]} */
  const listed = await call("GET", path, { token });
  // A shared device may have been passed on meanwhile.
  if (session.connection.token !== token) return;
  /** @type {Set<Deletable>} */
  const chosen = new Set();

  async function remove() {
    try {
      await call("POST", `${path}/delete`, { token, body: { ids: [...chosen].map(({ id }) => id) } });
    } catch (error) {
      // After a refusal the list is out of date. Otherwise the choice keeps for another try.
      if (/** @type {{ code?: string }} */ (error).code === "unknown") close();
      throw error;
    }
    notify(`Deleted ${counted(chosen.size, "picture")}.`);
    close();
  }

  function ask() {
    const warning = [...chosen].some(({ used }) => used) ? USED : "The story and the game lose nothing.";
    confirmFirst(`Delete ${counted(chosen.size, "picture")}?`, warning, "Delete for good", () => attempt(remove));
  }

  /** @type {(b: Context, one: Deletable) => import("../types.js").Child} */
  function tile(b, one) {
    const [name, on] = [`upload:${one.id}`, chosen.has(one)];
    return h(
      "button.bare.choosable",
      { key: one.id, "aria-pressed": on, onclick: () => (on ? chosen.delete(one) : chosen.add(one)) },
      h("span.sr-only", `Picture ${listed.indexOf(one) + 1}, `),
      picture(b, name) ||
        h("span.picture", b.table.taken_down.includes(name) ? "Taken down by the X-card" : "Not shown to you"),
      on && icon("trash"),
      h("small", sizeOf(one.size)),
    );
  }

  const close = openSheet({
    title: "Make room",
    draw() {
      const b = latest(session);
      if (!b) return null;
      if (!listed.length) return h("p", "You have no pictures to delete. The others can each delete their own.");
      /** @type {(title: string, used: boolean) => import("../types.js").Child} */
      const group = (title, used) => {
        const tiles = listed.filter((one) => one.used === used).map((one) => tile(b, one));
        return tiles.length > 0 && [h("h3.eyebrow", title), h("div.thumbnails", tiles)];
      };
      return [
        h("p.hint", "Tap the pictures that you can do without. The others can each delete their own."),
        b.you === b.table.host && h("p.hint", "As host, you also delete those of packs and of people who have left."),
        group("Not in use", false),
        group("In the story or the game", true),
        h(
          "button.button.danger.under-thumbnails",
          { disabled: !chosen.size, onclick: ask },
          chosen.size ? `Delete ${counted(chosen.size, "picture")}` : "Delete",
        ),
      ];
    },
  });
}
