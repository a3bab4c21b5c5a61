/** Simul's board: the storyteller's console, a player's phone, and the shared screen. */

import { h } from "../../../web/kit.js";
import { consoleOf } from "./console.js";
import { felt } from "./felt.js";
import { phone } from "./phone.js";
import { partyCards } from "./sheet.js";
import { aftermath, clues, scene, titlePage } from "./story.js";

/** @import { Board } from "./view.js" */

export const howToPlay = [
  "One of you tells the story. The rest each play a character, ready-made or your own.",
  "There are no turns. Say what you do, all at once, and sensible plans just work.",
  "In a contest everyone rolls together, and one good die carries the whole party.",
];

/** @param {Board} b */
export const player = (b) => h("div.stack.simul", b.view.desk ? consoleOf(b, b.view.desk) : phone(b));

/** @param {Board} b */
export function screen(b) {
  const { view } = b;
  if (view.contest) return h("div.simul.simul-screen", { key: "contest" }, felt(b, view.contest));
  const inScene = view.phase === "talking" && view.scene;
  const aside = inScene && (aftermath(b) || clues(view.clues.slice(-2)));
  return h(
    "div.simul.simul-screen",
    {
      key: "story",
      class: view.party.length > 5 && "crowded",
      style: { "--across": Math.ceil(view.party.length / 2) },
    },
    h("div.simul-stage", inScene ? scene(b) : titlePage(b), aside && h("div.simul-aside", aside)),
    partyCards(b, view.party),
  );
}
