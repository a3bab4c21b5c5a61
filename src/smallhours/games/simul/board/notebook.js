/** The storyteller's notebook: a section, a leaf of titles, and one page open. */

import { addContent, chip, choices, h, icon, uploadPicture, zoomable } from "../../../web/kit.js";
import { details } from "./sheet.js";

/** @import { Child } from "../../../web/types.js" */
/** @import { Board, Desk, Scene } from "./view.js" */

export const NOTEBOOK = [
  ...["browse", "open_page", "write_page", "edit_page", "plan_scene", "set_picture", "move_page", "erase_page"],
  ...["use_page", "prepare", "reclaim_page"],
];
/** @type {Record<string, string>} */
const USED = { scene: "Played", clue: "Found" };

/**
 * @param {Board} b
 * @param {Desk} desk
 */
export function notebook(b, { shelf, leaf, leaves, titles, opened, opened_in }) {
  const [browse, open, write] = [b.offer("browse"), b.offer("open_page"), b.offer("write_page")];
  if (!browse) return null;
  const closed = b.view.phase === "closed";
  const sections = choices(browse, "shelf").map(({ value, label }) =>
    h(
      "button.button.small",
      { "aria-pressed": value === shelf, ...b.control(browse, { shelf: value, leaf: 1 }) },
      label,
    ),
  );
  /** @type {(to: number, name: string, sign: string) => Child} */
  const turn = (to, name, sign) =>
    h(
      "button.button",
      { "aria-label": name, ...b.control(to < 1 || to > leaves ? undefined : browse, { shelf, leaf: to }) },
      icon(sign),
    );
  const rows = titles.map(({ id, name, used, session }, at) => {
    const isOpen = opened?.id === id;
    const control = isOpen ? b.control(browse, { shelf, leaf }) : b.control(open, { page: id });
    return h(
      "li",
      { key: id },
      session > 0 && session !== titles[at - 1]?.session && h("h2.eyebrow", `Game session ${session}`),
      h(
        "button.bare",
        { "aria-expanded": isOpen, ...control },
        h("bdi", name),
        used && chip(USED[shelf] ?? "Shown"),
        icon("next"),
      ),
      isOpen && page(b, opened, opened_in),
    );
  });
  const empty = closed ? "Nothing was written here." : "Nothing here yet. Only you will see what you write.";
  return [
    h("div.simul-sections", { role: "group", "aria-label": "Sections" }, sections),
    rows.length ? h("ul.simul-titles", rows) : h("p.hint", empty),
    leaves > 1 &&
      h(
        "div.row.simul-spread",
        turn(leaf - 1, "Earlier", "back"),
        `${leaf} of ${leaves}`,
        turn(leaf + 1, "Later", "next"),
      ),
    !closed &&
      (write ? b.button(write, { submit: "Save" }) : h("p.hint", "This section is full. Erase a page to make room.")),
    b.button(b.offer("reclaim_page"), { kind: "quiet", submit: "Put it in my notebook" }),
    !closed && shelf === "scene" && laterPart(b),
  ];
}

/** @param {Board} b */
function laterPart(b) {
  const prepare = b.offer("prepare");
  const waiting = prepare ? choices(prepare, "adventure") : [];
  return h(
    "section.stack.simul-part",
    h("h2.eyebrow", "Add a later part"),
    h("p.hint", "A new part, or your changes from the workshop. The players are not told."),
    waiting.map(({ value, label, hint }) =>
      b.button(prepare, { label: h("bdi", label), hint, args: { adventure: value } }),
    ),
    h("button.button.quiet", { onclick: () => addContent(b) }, icon("upload"), "From a file or your shelf"),
  );
}

/** @param {Scene} scene */
function planOf({ plan }) {
  if (!plan) return null;
  const count = `${plan.count ?? 1}${plan.for_each ? " for each character" : ""}`;
  const against = plan.adversary ? [h("bdi", plan.adversary.name), ` × ${count}`] : "a hard task";
  return h("p.hint", h("strong", "Contest: ", h("bdi", plan.stakes)), " · ", against);
}

/** The rest of the “Contest and ideas” form, for when that can no longer be opened. @param {Scene} scene */
const restOfPlan = ({ plan, ideas = [] }) =>
  details({
    Characteristic: plan?.characteristic,
    "Damage on a setback": plan?.harm ? String(plan.harm) : "",
    "On progress": plan?.progress,
    "On a setback": plan?.setback,
    "To try": ideas.join(" · "),
  });

/**
 * @param {Board} b
 * @param {NonNullable<Desk["opened"]>} page
 * @param {string} scene The one that it belongs to, if any.
 */
function page(b, page, scene) {
  const { name, text, picture } = page;
  const closed = b.view.phase === "closed";
  return h(
    "div.stack",
    { enter: "fade" },
    zoomable(b, picture, name),
    b.table.taken_down.includes(picture ?? "") &&
      h("p.hint", "The X-card took its picture down. Unless it was deleted, Menu, Show a picture can put it back."),
    text && h("p.story.simul-prose", { dir: "auto" }, text),
    "secret" in page && page.secret && h("p.secret.simul-prose", { dir: "auto" }, page.secret),
    scene && h("p.hint", "In the scene “", h("bdi", scene), "”"),
    page.kind === "scene" && [planOf(page), closed && restOfPlan(page)],
    page.kind === "adversary" &&
      h(
        "p.row",
        chip(`Strength ${page.strength}`),
        chip(`Dexterity ${page.dexterity}`),
        chip(`Intelligence ${page.intelligence}`),
      ),
    !closed && pageTools(b, picture),
  );
}

/**
 * @param {Board} b
 * @param {string | undefined} picture
 */
function pageTools(b, picture) {
  const set = b.offer("set_picture");
  /** @type {(subject: string, label: string) => Child} */
  const move = (subject, label) => b.button(b.offer("move_page", subject), { label, kind: "quiet" });
  return [
    b.button(b.offer("use_page"), { kind: "primary" }),
    h(
      "div.row.simul-small",
      b.button(b.offer("edit_page"), { label: "Edit", submit: "Save" }),
      b.button(b.offer("plan_scene"), { label: "Contest and ideas", submit: "Save" }),
      set &&
        h(
          "button.button",
          { ...b.control(set), onclick: () => uploadPicture(b, (name) => b.send(set, { picture: name })) },
          picture ? "New picture" : "Add a picture",
        ),
    ),
    h(
      "div.row.simul-small",
      move("earlier", "↑ Earlier"),
      move("later", "↓ Later"),
      picture && b.button(set, { label: "No picture", args: { picture: "" }, kind: "quiet" }),
      b.button(b.offer("erase_page"), { label: "Erase", kind: "quiet" }),
    ),
  ];
}
