/** The tabs of a phone or the console. */

import { tabs } from "../../../web/kit.js";

/** @import { Child } from "../../../web/types.js" */
/** @import { Board } from "./view.js" */

/**
 * The open one's name, and the row. A new scene, a contest or something shown turns back to the story,
 * unless notes are being written.
 * @type {(b: Board, label: string, titles: Record<string, string>) => [string, Child]}
 */
export function tabRow(b, label, titles) {
  const { scene, showing, contest } = b.view;
  const during = [b.view.storyteller, scene?.name, showing?.name, Boolean(contest)].join();
  if (document.activeElement?.matches(".simul textarea") && b.local.tab === "journal") b.local.during = during;
  const open = (b.local.during === during && Object.keys(titles).find((tab) => tab === b.local.tab)) || "story";
  return [open, tabs(label, titles, open, (tab) => Object.assign(b.local, { tab, during }))];
}
