/** What leaves the table as a file: the story, a save, a print kit, a keepsake. */

import { call, download, fetchFile } from "../api.js";
import { h } from "../dom.js";
import { attempt } from "../notices.js";
import { offerItem } from "../offers/action-bar.js";
import { toggle } from "../offers/fields.js";
import { closeSheets, confirmFirst, menuGroup, menuItem, openSheet } from "../sheets.js";
import { keepInvention } from "../workshop/at-table.js";
import { latest } from "./context.js";
import { curtainHint } from "./curtain.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export async function downloadSave({ api, code, game, connection }) {
  download(await fetchFile("POST", `${api}/save`, { token: connection.token }), `${game?.id}-${code}.save.json`);
}

/** @param {Session} session */
export function openDownloads(session) {
  const { api, code, game } = session;
  const { token } = session.connection;
  /** @type {{ id: string, label: string, file: unknown }[]} */
  let keepsakes = [];
  let workings = false;
  if (token) {
    attempt(async () => {
      keepsakes = await call("GET", `${api}/keepsakes`, { token });
    });
  }
  /** @type {(method: string, route: string, ending: string) => () => void} */
  const fetching = (method, route, ending) => () =>
    attempt(async () =>
      download(await fetchFile(method, `${api}/${route}`, { token }), `${game?.id}-${code}${ending}`),
    );
  const save = () =>
    confirmFirst(
      "Download a save?",
      "A save holds everyone's secrets, so everyone is told that you took one.",
      "Download the save",
      () => attempt(() => downloadSave(session)),
    );

  openSheet({
    title: "Story, save and print",
    draw: () => {
      const b = latest(session);
      if (!b) return null;
      const query = workings ? "" : "?workings=0";
      const scope = b.table.secrets_open
        ? "With the story's secrets open"
        : token
          ? "With your own secrets, and nobody else's"
          : "Only what is public";
      return [
        curtainHint(b),
        menuGroup(
          "The story",
          menuItem("book", "As a web page", scope, { onclick: fetching("GET", `story.html${query}`, ".html") }),
          menuItem("pen", "As Markdown", null, { onclick: fetching("GET", `story.md${query}`, ".md") }),
          toggle(["With the workings", h("small", "Every card, toss and roll, as it fell")], workings, (on) => {
            workings = on;
          }),
          offerItem(b, "eye", "table.open_secrets", closeSheets),
        ),
        menuGroup(
          "To bring to another table",
          token &&
            b.status !== "lobby" &&
            game?.invents &&
            menuItem("book", `Keep ${game.invents} on my shelf`, "To play again, edit or send to a friend", {
              onclick: () => keepInvention(session),
            }),
          keepsakes.map(({ id, label, file }) =>
            menuItem("download", label, null, {
              onclick: () =>
                download(
                  new Blob([JSON.stringify(file)]),
                  `${game?.id}-${label.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || id}.json`,
                ),
            }),
          ),
        ),
        menuGroup(
          "The game",
          b.you !== null &&
            b.you === b.table.host &&
            menuItem("download", "Save file", "To go on later, on any server", { onclick: save }),
          token &&
            b.status !== "lobby" &&
            menuItem("print", "Your sheets, to print", null, { onclick: fetching("GET", "print", "-sheets.html") }),
          menuItem("print", "A blank kit, to print", null, { onclick: fetching("GET", "print?blank=1", "-kit.html") }),
        ),
      ];
    },
  });
}
