/** A player's phone, or a watcher's. */

import { choices, h, icon, uploadPicture } from "../../../web/kit.js";
import { choosing } from "./choosing.js";
import { felt } from "./felt.js";
import { journal } from "./journal.js";
import { partyCards, sheet } from "./sheet.js";
import { aftermath, latestClue, scene, titlePage } from "./story.js";
import { tabRow } from "./tabs.js";
import { votes } from "./votes.js";

/** @import { Board, Member } from "./view.js" */

const TABS = { story: "Scene", party: "Party", journal: "Journal" };

/** @param {Board} b */
export function phone(b) {
  const { view } = b;
  const me = view.party.find(({ seat }) => seat === b.you);
  const create = b.offer("create");
  const back = b.offer("come_back");
  if (back) b.dock(b.button(back, { kind: "primary" }));
  votes(b);
  if (b.peek("take_over")?.due) b.dock(b.button(b.offer("take_over"), { hint: "The storyteller has left." }));
  if (me) act(b, me);
  b.take("write_notes", "edit_sheet", "set_portrait", "retire", "level_up", "propose_special");
  const told = view.phase === "talking" ? [aftermath(b), scene(b), latestClue(b)] : titlePage(b);
  const story = view.contest ? felt(b, view.contest) : told;
  if (!me) return [story, partyCards(b, view.party)];
  if (create) return betweenCharacters(b, [me.character ? sheet(b, me) : story, choosing(b, create)]);
  const others = view.party.filter((member) => member !== me);
  const [open, row] = tabRow(b, "Your pages", TABS);
  return [
    row,
    open === "story" && [story, levelUp(b, me), partyCards(b, [me, ...others])],
    open === "party" && [sheet(b, me, ownTools(b, me)), levelUp(b, me), others.map((other) => sheet(b, other))],
    open === "journal" && journal(b),
  ];
}

/**
 * The journal is the player's, so it outlasts their character.
 * @param {Board} b
 * @param {import("../../../web/types.js").Child} choice
 */
function betweenCharacters(b, choice) {
  if (!b.view.seen.length && !b.view.notes) return choice;
  const [open, row] = tabRow(b, "Your pages", { story: TABS.story, journal: TABS.journal });
  return [row, open === "journal" ? journal(b) : choice];
}

/**
 * @param {Board} b
 * @param {Member} me
 */
function ownTools(b, me) {
  const portrait = b.offer("set_portrait");
  const choose = () => portrait && uploadPicture(b, (picture) => b.send(portrait, { picture }));
  return [
    b.button(b.offer("edit_sheet"), { label: [icon("pen"), " Edit"], submit: "Save" }),
    portrait &&
      (me.character?.picture
        ? b.button(portrait, { label: "No picture", args: { picture: "" } })
        : h("button.button", { ...b.control(portrait), onclick: choose }, "Add a picture")),
    b.button(b.offer("retire"), { kind: "quiet" }),
  ];
}

/**
 * @param {Board} b
 * @param {Member} me
 */
function levelChoices(b, me) {
  const level = b.offer("level_up");
  if (!level) return null;
  const options = choices(level, "characteristic").map(({ value, label, hint }) =>
    b.button(level, { label, hint, args: { characteristic: value } }),
  );
  const ask = me.proposal
    ? "The others are deciding. Or raise a level after all:"
    : `Raise a level (${me.steps} to take):`;
  return [h("p.hint", ask), h("div.simul-choices", options), b.button(b.offer("propose_special"), { kind: "quiet" })];
}

/** In a scene, a level-up that has been kept waits on the page, and leaves the thumb to the story. @type {typeof levelChoices} */
const levelUp = (b, me) =>
  b.view.phase === "talking" && b.peek("level_up") ? [h("section.panel.stack.simul-part", levelChoices(b, me))] : null;

/**
 * Puts the player's one decision under the thumb.
 * @param {Board} b
 * @param {Member} me
 */
function act(b, me) {
  const [ready, reroll, fate, level, intend] = ["ready", "reroll", "pick_fate", "level_up", "intend"].map((a) =>
    b.offer(a),
  );
  if (ready?.fields.length) {
    const options = me.character?.characteristics.map(({ name, now }) =>
      b.button(ready, {
        label: name,
        hint: String(now),
        args: { characteristic: name },
        kind: name === ready.fields[0].default ? "primary" : "plain",
      }),
    );
    b.dock(h("p.hint", "Ready? Tap what you will use. It is added to Us."), h("div.simul-choices", options));
  } else if (ready) {
    b.dock(b.button(ready, { label: "Ready!", hint: "The dice fall together once everyone is." }));
  } else if (reroll) {
    const hint = `Everyone rolls again. You have ${me.tokens} left tonight.`;
    b.dock(b.button(reroll, { kind: "primary", hint }), b.button(b.offer("let_stand"), { kind: "plain" }));
  } else if (fate) {
    const fates = choices(fate, "fate").map(({ value, label }) =>
      b.button(fate, { label, args: { fate: value }, kind: "plain" }),
    );
    b.dock(
      h("p.hint", "Agree what you force on the enemy. One tap speaks for all."),
      h("div.simul-choices.small", fates),
    );
  } else if (level && b.view.phase !== "talking") {
    b.dock(levelChoices(b, me));
  } else if (intend?.due) {
    const ideas = b.view.ideas
      .slice(0, 3)
      .map((text) => b.button(intend, { label: text, args: { text }, kind: "plain" }));
    b.dock(h("div.simul-ideas", ideas, b.button(intend, { label: [icon("pen"), " Something else…"], kind: "plain" })));
  } else if (intend && b.view.phase === "talking") {
    b.dock(b.button(intend, { label: [icon("pen"), " Change what you do"] }));
  } else if (me.condition === "incapacitated") {
    b.dock(h("p.hint", "With a characteristic at 0 you are helpless, and sit out contests until someone treats you."));
  }
  const volunteer = b.offer("volunteer");
  if (volunteer) b.dock(b.button(volunteer));
}
