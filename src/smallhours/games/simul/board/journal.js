/** A player's journal: the clues, people and handouts that they have seen, and their own notes. */

import { h, zoomable } from "../../../web/kit.js";

/** @import { Board, Told } from "./view.js" */

const SECTIONS = { Clues: ["clue"], People: ["person", "adversary"], Handouts: ["handout"] };

/** @param {Board} b */
export function journal(b) {
  const write = b.offer("write_notes");
  const unsaved = write && b.value(write, "text") !== b.view.notes;
  /** @param {Told} told */
  const entry = ({ id, name, text, picture }) =>
    h(
      "details.fold",
      { key: id },
      h("summary", h("bdi", name)),
      h("div.stack", zoomable(b, picture, name), text && h("p.story.simul-prose", { dir: "auto" }, text)),
    );
  const sections = Object.entries(SECTIONS).map(([title, kinds]) => {
    const seen = b.view.seen.filter(({ kind }) => kinds.includes(kind)).reverse();
    return seen.length > 0 && h("section.simul-seen", { key: title }, h("h2.eyebrow", title), seen.map(entry));
  });
  const toCome = b.view.phase !== "closed";
  return [
    b.view.seen.length
      ? sections
      : toCome && h("p.hint", "Clues, people and handouts are kept here once you have seen them."),
    h(
      "section.stack.secret",
      { key: "notes" },
      h("h2.eyebrow", "Your notes"),
      write ? b.field(write, "text") : h("p.simul-prose", { dir: "auto" }, b.view.notes),
      unsaved ? b.button(write, { label: "Save my notes", kind: "primary" }) : b.view.notes && h("p.hint", "Saved."),
    ),
  ];
}
