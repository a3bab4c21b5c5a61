/** The shelf at a table: a pack in one tap, and keeping what the table has made up. */

import { call } from "../api.js";
import { h } from "../dom.js";
import { attempt, notify } from "../notices.js";
import { counted } from "../pieces/gauges.js";
import { menuItem } from "../sheets.js";
import { recall, store } from "../storage.js";

/** @import { Session } from "../table/session.js" */
/** @import { Child } from "../types.js" */
/** @import { Shelved } from "./types.js" */

/** @type {Shelved[] | null} */
let packs = null;
let using = "";

/** @type {(session: Session, taken: { name: string, restored?: number, left_out?: number }) => void} */
export function sayTaken(session, { name, restored, left_out }) {
  const inLobby = session.connection.snapshot?.status === "lobby";
  const taken = inLobby ? `This table now plays with ${name}.` : `${name} is ready to use. Nobody else is told.`;
  if (restored) notify(`Brought back ${counted(restored, "deleted picture")}.`);
  else if (left_out) notify(`${taken} Add it once more to bring back ${counted(left_out, "deleted picture")}.`);
  else notify(taken);
}

/** @type {(session: Session, id: string, done?: () => void) => Promise<void>} */
const use = (session, id, done) =>
  attempt(async () => {
    if (using) return;
    using = id;
    try {
      sayTaken(session, await call("POST", `${session.api}/packs?shelf=${id}`, { token: session.connection.token }));
      done?.();
    } finally {
      using = "";
    }
  });

// The workshop may be open in another tab.
const refresh = () =>
  attempt(async () => {
    packs = (await call("GET", "api/shelf")).packs;
  });

/** A menu row for each pack on the shelf that suits this table. @type {(session: Session, done?: () => void) => Child} */
export function shelfItems(session, done) {
  if (!packs) {
    packs = [];
    refresh();
    addEventListener("focus", refresh);
  }
  const table = session.connection.snapshot?.table;
  const chosen = recall(`pack-for.${table?.code}`, "");
  if (chosen) {
    store(`pack-for.${table?.code}`, null);
    use(session, chosen);
  }
  return packs
    .filter(({ game, name }) => name && game === table?.game)
    .map(({ id, name }) => {
      const used = table?.packs.includes(name);
      const hint = used ? "In use. Tap to take in your latest changes" : "From your shelf. Tap to play with it";
      const props = { key: id, "aria-busy": using === id || null, onclick: () => use(session, id, done) };
      return menuItem(used ? "check" : "book", h("bdi", name), hint, props);
    });
}

/** Puts what this table has made up on the shelf. @param {Session} session */
export const keepInvention = (session) =>
  attempt(async () => {
    const { shelve } = await import("./shelf.js");
    await shelve(session.about, async (headers) => {
      const { name } = await call("POST", `api/shelf?table=${session.code}`, {
        token: session.connection.token,
        headers,
      });
      notify(`${name} is on your shelf, under My scenarios.`);
    });
  });
