/** The storyteller's console: the scene, the party and the notebook, with the next step under the thumb. */

import { addContent, buttons, choices, h, icon, seatMark } from "../../../web/kit.js";
import { openCare } from "./damage.js";
import { contestConsole } from "./judging.js";
import { NOTEBOOK, notebook } from "./notebook.js";
import { partyCards, sheet } from "./sheet.js";
import { aftermath, latestClue, scene, titlePage } from "./story.js";
import { tabRow } from "./tabs.js";
import { TOOLS, tools } from "./tools.js";
import { votes } from "./votes.js";

/** @import { Offer } from "../../../web/types.js" */
/** @import { Board, Desk, Member } from "./view.js" */

const TABS = { story: "Scene", party: "Party", notebook: "Notebook" };
const IN_TABS = ["read_sheet", "reveal", "show_page", "read_back", "harm", "treat", "worsen", "mark_attendance"];
const STEPS = ["read_on", "put_away", "treat", "call_contest", "next_scene", "improvise", "end_session"];

/**
 * @param {Board} b
 * @param {Desk} desk
 */
export function consoleOf(b, desk) {
  const { contest, phase } = b.view;
  votes(b);
  if (contest) return contestConsole(b, contest, briefing(b, desk));
  b.take(...IN_TABS, ...NOTEBOOK, ...TOOLS);
  if (phase === "closed") return afterwards(b, desk);
  const docked = dockNextStep(b, desk);
  const [open, row] = tabRow(b, "Your console", TABS);
  return [
    row,
    open === "story" && story(b, desk, docked),
    open === "party" && sheets(b),
    open === "notebook" && notebook(b, desk),
  ];
}

/** @param {Board} b */
const sheets = (b) => b.view.party.map((member) => sheet(b, member, care(b, member)));

/**
 * A closed campaign's notebook can still be read, and so can the notes that its storyteller made as a player.
 * @param {Board} b
 * @param {Desk} desk
 */
function afterwards(b, desk) {
  const { notes, party } = b.view;
  const [open, row] = tabRow(b, "Your console", { ...TABS, story: "The end" });
  if (open === "story") return [row, titlePage(b), partyCards(b, party)];
  if (open === "party") return [row, sheets(b)];
  return [
    row,
    notebook(b, desk),
    notes &&
      desk.shelf === "note" &&
      h("section.stack.secret", h("h2.eyebrow", "Your notes as a player"), h("p.simul-prose", { dir: "auto" }, notes)),
  ];
}

/**
 * @param {Board} b
 * @param {Desk} desk
 * @returns {Offer | undefined} The step, which the tools then leave out.
 */
function dockNextStep(b, desk) {
  const [begin, call] = ["begin_session", "call_contest"].map((action) => b.offer(action));
  const reveal = ["show_page", "reveal"].map((action) => b.offer(action)).find((offer) => offer?.due);
  const choose = b.peek("choose_adventure");
  if (choose?.due) b.dock(h("p.hint.simul-coach", "Choose the adventure that begins."));
  else if (begin) {
    const hint = begin.due ? begin.fields.length > 0 && "With a recap" : "Those still choosing can join in later.";
    b.dock(b.button(begin, { hint, submit: "Begin" }));
  }
  const step = STEPS.map((action) => b.offer(action)).find((offer) => offer?.due);
  const advice = b.view.session === 1 && b.view.phase === "talking" && coaching(b, reveal ?? step);
  if (advice) b.dock(h("p.hint.simul-coach", advice));
  if (reveal) {
    const [{ name }] = reveal.fields;
    const [{ value, label }] = choices(reveal, name);
    const words = { label: name === "clue" ? "Reveal clue" : "Show", hint: h("bdi", label) };
    b.dock(buttons(b.button(reveal, { ...words, args: { [name]: value } }), b.button(call)));
  } else if (step && step === call) {
    b.dock(b.button(call, { hint: h("bdi", desk.stakes || call.hint) }));
  } else if (step?.action === "read_on" || step?.action === "put_away") {
    b.dock(h("div.simul-lead", b.button(b.offer("read_back"), { label: "Back" }), b.button(step, { hint: true })));
  } else if (step) {
    b.dock(h("div.simul-lead", b.button(step), b.button(call, { label: "Contest" })));
  }
  return step;
}

/**
 * What a storyteller does now, for one who has never been one.
 * @param {Board} b
 * @param {Offer | undefined} step
 */
function coaching({ view: { scene, party, verdict } }, step) {
  if (!scene || ["treat", "put_away", "read_on"].includes(step?.action ?? "")) return "";
  if (verdict) return "Tell them what came of it. Ask what they do next.";
  if (!party.some(({ intention }) => intention)) return "Read the scene aloud. Ask what everyone does.";
  if (step?.action === "show_page") return "Show this once the story comes to it.";
  if (step?.action === "reveal") return "Whoever looks in the right place gets the clue.";
  return step?.action === "call_contest" ? "Someone resists, or it is hard? Time for dice." : "Answer with “Yes, and…”";
}

/**
 * @param {Board} b
 * @param {Desk} desk
 * @param {Offer | undefined} docked
 */
function story(b, desk, docked) {
  const inScene = b.view.phase === "talking";
  const choose = b.peek("choose_adventure");
  if (choose?.due) return [adventures(b, choose), bringOwn(b), partyCards(b, b.view.party)];
  return [
    inScene
      ? [festering(b), aftermath(b), scene(b), intentions(b), secrets(b, desk), latestClue(b)]
      : [titlePage(b), b.view.session === 0 && bringOwn(b), b.view.phase === "gathering" && briefing(b, desk)],
    !inScene && partyCards(b, b.view.party),
    tools(b, docked),
  ];
}

/**
 * @param {Board} b
 * @param {Offer} choose
 */
const adventures = (b, choose) =>
  h(
    "section.stack.simul-part",
    h("h2.title", "Which adventure begins?"),
    h("p.hint", "Only you see this list. You can add the others later."),
    choices(choose, "adventure").map(({ value, label }) =>
      b.button(choose, { label: h("bdi", label), args: { adventure: value }, kind: value ? "plain" : "quiet" }),
    ),
  );

/** In the lobby only the host could. @param {Board} b */
const bringOwn = (b) =>
  h("button.button.quiet", { onclick: () => addContent(b) }, icon("upload"), "Bring your own adventure");

/** @param {Board} b */
function intentions(b) {
  /** @param {Member} member */
  const line = ({ seat, player, character, condition, intention }) => {
    const silent =
      !character || condition === "dead"
        ? "is choosing a character"
        : condition === "incapacitated"
          ? "is incapacitated"
          : "…";
    const name = h("strong", seatMark(seat), " ", h("bdi", character?.name ?? player));
    return h("li", { key: seat }, name, " ", intention ? h("em", h("bdi", `“${intention}”`)) : silent);
  };
  const here = b.view.party.filter(({ away }) => !away);
  return (
    here.some(({ intention, condition }) => intention || (condition !== "well" && condition !== "wounded")) &&
    h("section.stack", h("h2.eyebrow", "What they are doing"), h("ul.stack.simul-said", here.map(line)))
  );
}

/**
 * @param {Board} b
 * @param {Desk} desk
 */
function secrets(b, { secret, clues, to_show }) {
  const hidden = [...clues, ...to_show];
  /** @param {(typeof hidden)[number]} page */
  const button = ({ kind, id, name }) =>
    b.button(b.offer(kind === "clue" ? "reveal" : "show_page"), {
      label: [kind === "clue" ? "Reveal" : "Show", h("span.sr-only", ` ${name}`)],
      args: kind === "clue" ? { clue: id } : { page: id },
      kind: "plain",
    });
  return (
    (secret || hidden.length > 0) &&
    h(
      "section.stack.secret",
      h("h2.eyebrow", icon("lock"), " For your eyes only"),
      secret && h("p.simul-prose", { dir: "auto" }, secret),
      hidden.map((page) =>
        h(
          "div.simul-hidden",
          { key: page.id },
          h(
            "p",
            h("strong", h("bdi", page.name), ". "),
            h("bdi", (page.kind === "person" && page.secret) || page.text),
          ),
          button(page),
        ),
      ),
    )
  );
}

/** The secrets alone, with nothing to reveal. @type {(b: Board, desk: Desk) => ReturnType<typeof secrets>} */
const briefing = (b, desk) => secrets(b, { ...desk, clues: [], to_show: [] });

/** @param {Board} b */
function festering(b) {
  const worsen = b.offer("worsen");
  if (!worsen) return null;
  const amount = Number(worsen.fields[1].default);
  return choices(worsen, "seat").map(({ value: seat, label, hint: warning }) =>
    h(
      "section.simul-outcome.stack",
      { key: `wound:${seat}`, "data-tone": "bad" },
      h("h2", h("bdi", label), " is still untreated"),
      buttons(
        b.button(
          { ...worsen, warning },
          { label: `Worsen by ${amount}`, args: { seat, amount }, confirm: warning, kind: "danger" },
        ),
        careButton(b, b.offer("treat"), Number(seat), "Treat"),
      ),
    ),
  );
}

/**
 * @param {Board} b
 * @param {Member} member
 */
function care(b, { seat, away }) {
  /** @param {string} action */
  const about = (action) => {
    const offer = b.offer(action);
    return offer && choices(offer, "seat").some(({ value }) => value === seat) ? offer : undefined;
  };
  return [
    careButton(b, about("harm"), seat, "Damage"),
    careButton(b, about("treat"), seat, "Treat"),
    !b.view.details[seat] && b.button(about("read_sheet"), { label: "Whole sheet", args: { seat } }),
    b.button(about("mark_attendance"), {
      label: away ? "Mark as back" : "Mark as away",
      args: { seat },
      kind: "quiet",
    }),
  ];
}

/** @type {(b: Board, offer: Offer | undefined, seat: number, label: string) => import("../../../web/types.js").Child} */
const careButton = (b, offer, seat, label) =>
  offer &&
  h(
    "button.button",
    { ...b.control(offer), onclick: () => openCare(b, offer.action === "harm" ? "harm" : "treat", seat) },
    label,
  );
