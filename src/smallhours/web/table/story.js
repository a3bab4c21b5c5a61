/** The story so far, and writing in it. */

import { h, redrawSoon } from "../dom.js";
import { attempt } from "../notices.js";
import { zoomable } from "../pictures/handling.js";
import { icon } from "../pieces/icons.js";
import { openSheet } from "../sheets.js";
import { recall, store } from "../storage.js";
import { latest } from "./context.js";

/** @import { Child, Line } from "../types.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Context } from "./context.js" */

/** For how many lines an outcome can still be described. */
const OUTCOME_LASTS = 3;

/** @param {Line} line */
export const versionOf = ({ id }) => Number.parseInt(id, 10);

/**
 * Whether a whisper has come since this seat last had the story in front of it.
 * @param {Connection | undefined} connection
 */
export function unreadWhisper(connection) {
  const last = connection?.snapshot?.chronicle.findLast((line) => line.private && line.kind === "speech");
  return last !== undefined && versionOf(last) > recall(`read.${connection?.owner}`, 0);
}

/**
 * A sentence with some of its words drawn in their own way.
 * @param {string} text
 * @param {Map<string, Child>} special
 */
function marked(text, special) {
  const found = [...special.keys()].filter((word) => word && text.includes(word)).sort((x, y) => y.length - x.length);
  if (!found.length) return text;
  const any = found.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  const parts = text.split(new RegExp(`(^|[^\\p{L}\\p{N}])(${any})(?![\\p{L}\\p{N}])`, "u"));
  return parts.map((part, at) => (at % 3 === 2 ? special.get(part) : part));
}

/**
 * A sentence in which a browser's translation leaves the players' names alone, and its references are links.
 * @param {Context} b
 * @param {string} text
 * @param {Line["refs"]} [refs]
 */
export function withNames(b, text, refs = []) {
  /** @type {Map<string, Child>} */
  const special = new Map(b.table.seats.map(({ name }) => [name, h("span", { translate: "no" }, name)]));
  for (const { table, id, label } of refs) special.set(label, b.term(table, id, label));
  return marked(text, special);
}

/**
 * The latest outcome, and the offer to say what happened in it, until the story has moved well on.
 * @param {Context} b
 */
export function describable(b) {
  const recent = b.chronicle.filter(({ kind }) => kind !== "note").slice(-OUTCOME_LASTS);
  // What comes with a new chapter sets its scene, and is nobody's outcome.
  const opened = recent.findLast(({ kind }) => kind === "chapter");
  const outcomes = recent.filter((one) => !opened || versionOf(one) > versionOf(opened));
  const line = outcomes.findLast(({ kind }) => kind === "result" || kind === "grim");
  const offer = b.peek("table.describe");
  return line && offer && { line, offer: b.about(offer, line.id) };
}

/**
 * @param {Line} line
 * @param {Child} [words]
 */
export function entry({ id, text, kind, private: secret }, words = text) {
  return h(
    "li.entry",
    { key: id, enter: "fade", once: `entry:${id}`, "data-kind": kind, class: secret && "private" },
    secret && h("span.eyebrow", icon("lock"), " Private"),
    words,
  );
}

/** @param {Context} b */
export function story(b) {
  const outcome = describable(b);
  const entries = b.chronicle.map((line) =>
    entry(line, [
      withNames(b, line.text, line.refs),
      zoomable(b, line.picture, "A picture"),
      line === outcome?.line &&
        b.button(outcome.offer, { kind: "quiet", label: [icon("pen"), " ", outcome.offer.label] }),
    ]),
  );
  const { connection } = b.session;
  if (!document.hidden && unreadWhisper(connection)) {
    store(`read.${connection.owner}`, b.version);
    redrawSoon();
  }
  return [
    h(
      "div.chronicle",
      { tabindex: 0, role: "group", "aria-label": "Entries" },
      h(
        "div.stack",
        b.older !== null &&
          h(
            "button.button.small.quiet",
            { onclick: () => attempt(() => b.session.connection.loadOlder()) },
            "Show earlier",
          ),
        entries.length ? h("ol.entries", entries) : b.older === null && h("p.hint", "Nothing has happened yet."),
      ),
    ),
    composer(b),
  ];
}

/** @param {Context} b */
function composer(b) {
  const say = b.peek("table.say");
  const whisper = b.peek("table.whisper");
  const field = say?.fields.find((one) => one.kind === "text");
  if (!say || !field) return null;
  const draft = String(b.value(say, field.name));
  const text = draft === field.default ? "" : draft;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (text.trim()) b.send(say);
  };
  // What was typed goes along, so that nothing meant for one is left a tap away from everyone.
  const whisperInstead = () => {
    if (!whisper) return;
    const earlier = b.session.connection.drafts.of(whisper)[field.name];
    if (text) b.set(whisper, field.name, [earlier, text].filter(Boolean).join(" "));
    b.set(say, field.name, undefined);
    b.ask(whisper);
  };
  return h(
    "form.composer",
    { onsubmit },
    h("input", {
      value: text,
      dir: "auto",
      maxlength: field.longest,
      autocomplete: "off",
      enterkeyhint: "send",
      "aria-label": "Say to everyone",
      placeholder: "Say to everyone",
      oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => b.set(say, field.name, target.value),
    }),
    h("button.round.filled", { ...b.control(say), type: "submit", onclick: null, "aria-label": "Send" }, icon("send")),
    whisper && h("button.button.quiet", { ...b.control(whisper), onclick: whisperInstead }, "Whisper"),
  );
}

/** @param {Context} b */
export function openStory({ session }) {
  openSheet({
    title: "The story so far",
    tall: true,
    draw: () => {
      const b = latest(session);
      return b && story(b);
    },
  });
}
