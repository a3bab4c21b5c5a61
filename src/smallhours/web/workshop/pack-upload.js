/** The host's own content for one table: choosing a pack, seeing what it would do, and taking it. */

import { call, chooseFile, download, fetchFile, messageOf } from "../api.js";
import { h, redraw } from "../dom.js";
import { announce, attempt, notify } from "../notices.js";
import { loadStyles } from "../page.js";
import { chip, counted } from "../pieces/gauges.js";
import { menuGroup, menuItem, openSheet } from "../sheets.js";
import { sayTaken, shelfItems } from "./at-table.js";

/** @import { Session } from "../table/session.js" */
/** @typedef {{ id: string, name: string, cells: { column: string, before: string, after: string, spoiler: boolean }[] }} Change */
/** @typedef {{ table: string, title: string, added: Change[], changed: Change[], removed: Change[], spoiler: boolean }} TableChanges */
/** @typedef {{ tables: TableChanges[], notes: string[], restored?: number, left_out?: number }} Preview */
/** @typedef {{ file: Blob, name: string, encoding: string, spoilers?: boolean, preview?: Preview, refusal?: string, sending?: boolean }} Chosen */

const KINDS = /** @type {const} */ ([
  ["added", "New", "good"],
  ["changed", "Changed", "warn"],
  ["removed", "Removed", "bad"],
]);

const ENCODINGS = [
  ["", "Guess"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1257", "Baltic"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["cp874", "Thai"],
  ["cp932", "Japanese"],
  ["gb18030", "Chinese, simplified"],
  ["big5hkscs", "Chinese, traditional"],
  ["cp949", "Korean"],
  ["mac-roman", "Excel for Mac"],
  ["utf-8", "UTF-8"],
];

/** @type {Promise<unknown> | undefined} */
let styles;

export function loadPackStyles() {
  styles = styles ?? loadStyles("pack-upload.css");
  return styles;
}

/**
 * For the host in the lobby, and during play for a seat that the game lets add packs.
 * @param {Session} session
 */
export async function openPacks(session) {
  await loadPackStyles();
  /** @type {Chosen | null} */
  let chosen = null;
  const status = session.connection.snapshot?.status;
  const inPlay = status !== "lobby";

  /** @type {(method: string, query?: string, body?: Blob) => Promise<Preview>} */
  const send = (method, query = "", body = undefined) =>
    call(method, `${session.api}/packs${query}`, { token: session.connection.token, body });

  /** @param {Chosen} mine */
  const named = ({ name, encoding }) => `name=${encodeURIComponent(name)}&encoding=${encoding}`;

  /** @type {(file: Blob, name: string, encoding?: string) => Promise<void>} */
  async function look(file, name, encoding = "") {
    /** @type {Chosen} */
    const mine = { file, name, encoding };
    chosen = mine;
    redraw();
    try {
      // A copy, so that the table takes just what was shown even if the file is saved again meanwhile.
      if (file.size < 2 ** 25) mine.file = new Blob([await file.arrayBuffer()]);
      mine.preview = await send("POST", `?preview=1&${named(mine)}`, mine.file);
    } catch (error) {
      mine.refusal = messageOf(error);
    }
    announce(mine.refusal?.split("\n")[0] ?? `${mine.name} has been read.`);
  }

  /** @param {Chosen} mine */
  async function take(mine) {
    if (mine.sending) return;
    mine.sending = true;
    await attempt(async () => {
      const taken = await send("POST", `?${named(mine)}`, mine.file);
      close();
      sayTaken(session, { ...taken, name: mine.name });
    });
    mine.sending = false;
    redraw();
  }

  const drop = () =>
    attempt(async () => {
      await send("DELETE");
      notify("The packs that you added are gone.");
    });

  /** @param {string} label */
  const chooser = (label, primary = true) =>
    h(
      "button.button",
      { key: "choose", class: primary && "primary", onclick: () => chooseFile((file) => look(file, file.name)) },
      label,
    );

  function draw() {
    if (session.connection.snapshot?.status !== status) return null;
    const mine = chosen;
    if (!mine) return [inPlay ? laterPart(session, close) : opening(session, drop), chooser("Choose a file")];
    const guessed = [mine.refusal ?? "", ...(mine.preview?.notes ?? [])].some((text) => text.includes("its encoding"));
    const name = [
      h("p.pack-name", h("bdi", mine.name)),
      (guessed || mine.encoding) && encodingChooser(mine.encoding, (encoding) => look(mine.file, mine.name, encoding)),
    ];
    if (mine.refusal) return [name, problems(mine.refusal), h("div.pack-actions", chooser("Choose a file again"))];
    if (!mine.preview) return [name, h("p.hint", "Reading…")];
    const useful = mine.preview.tables.length > 0 || Boolean(mine.preview.restored);
    const use = h("button.button.primary", { "aria-busy": mine.sending, onclick: () => take(mine) }, "Use this pack");
    return [
      name,
      preview(mine, mine.preview),
      h("div.pack-actions", useful && use, chooser("Choose another file", !useful)),
    ];
  }

  const close = openSheet({ title: "Your own content", draw });
}

/** @type {(session: Session, done: () => void) => import("../types.js").Child} */
const laterPart = (session, done) => [
  h("p", "Add a pack from your shelf, or from a file. Nobody else is told."),
  menuGroup("My scenarios", shelfItems(session, done), workshopLink()),
];

const workshopLink = () =>
  menuItem("pen", "Write one in the workshop", "It opens in a new tab", { href: "workshop", target: "_blank" });

/**
 * @param {Session} session
 * @param {() => void} drop
 */
function opening(session, drop) {
  const { game, packs } = session.connection.snapshot?.table ?? { game: "", packs: [] };
  const { token } = session.connection;
  const save = async () => download(await fetchFile("GET", `${session.api}/workbook`, { token }), `${game}.xlsx`);
  return [
    h("p", "A pack adds to the game’s tables or changes them, for this table alone."),
    h("p.hint", "Bring a friend’s file or a spreadsheet. You will see what it does before the table takes it."),
    h(
      "div.items",
      workshopLink(),
      menuItem("download", "Download the game’s tables", "Add rows, or write over them. Each heading has a note.", {
        onclick: () => attempt(save),
      }),
      packs.length > 0 && menuItem("close", "Take the packs out", h("bdi", packs.join(", ")), { onclick: drop }),
    ),
  ];
}

/** @type {(value: string, choose: (encoding: string) => void) => import("../types.js").Child} */
export const encodingChooser = (value, choose) =>
  h(
    "label.field",
    h("span.field-label", "If letters look wrong, read it as"),
    h(
      "select",
      { value, oninput: (/** @type {{ target: HTMLSelectElement }} */ { target }) => choose(target.value) },
      ENCODINGS.map(([id, label]) => h("option", { value: id }, label)),
    ),
  );

/** @param {string} refusal A sentence, and then a line for each problem. */
export function problems(refusal) {
  const [headline, ...lines] = refusal.split("\n");
  return [headline && h("p.pack-refusal", headline), lines.length > 0 && h("ul.pack-lines", lines.map(line))];
}

/** @param {string} text Where, a colon, and what; with the file's own words between backticks. */
function line(text) {
  const [, where, what = text] = text.match(/^(.*?): (.*)$/) ?? [];
  const words = (what.charAt(0).toUpperCase() + what.slice(1))
    .split("`")
    .map((part, at) => (at % 2 ? h("code", h("bdi", part)) : part));
  return h("li", where && h("small", where), words);
}

/**
 * Whoever brings a friend's pack may be a player, so its spoilers wait to be asked for.
 * @param {Chosen} mine
 * @param {Preview} preview
 */
function preview(mine, { tables, notes, restored = 0 }) {
  const changes = tables.flatMap((table) => KINDS.flatMap(([kind]) => table[kind]));
  const spoils = [...tables, ...changes.flatMap(({ cells }) => cells)].some(({ spoiler }) => spoiler);
  const reveal = () => {
    mine.spoilers = true;
  };
  return [
    spoils && !mine.spoilers && h("button.button.small", { onclick: reveal }, "Show its spoilers: I will run the game"),
    restored > 0 && h("p", `The table has this pack already. It brings back ${counted(restored, "deleted picture")}.`),
    !restored && !tables.length && h("p", "This file is sound, and changes nothing: the table has all of it already."),
    tables.map((table) =>
      h(
        "section.group",
        h("h3.eyebrow", table.title),
        h("p", KINDS.flatMap(([kind]) => (table[kind].length ? `${table[kind].length} ${kind}` : [])).join(", ")),
        (mine.spoilers || !table.spoiler) &&
          h(
            "div.pack-entries",
            KINDS.map(([kind, word, tone]) => table[kind].map((one) => entry(one, word, tone, mine.spoilers))),
          ),
      ),
    ),
    notes.length > 0 && h("section.group", h("h3.eyebrow", "Worth knowing"), h("ul.pack-lines", notes.map(line))),
  ];
}

/**
 * @param {Change} change
 * @param {string} word
 * @param {"good" | "warn" | "bad"} tone
 * @param {boolean} [spoilers]
 */
function entry({ name, cells }, word, tone, spoilers) {
  const title = [chip(word, { tone }), h("bdi", name)];
  if (cells.length === 0) return h("p", title);
  const told = cells
    .filter(({ spoiler }) => spoilers || !spoiler)
    .map(({ column, before, after }) => [
      h("dt", column),
      h("dd", before && [h("span.sr-only", "Was "), h("del", h("bdi", before)), " → "], h("bdi", after || "nothing")),
    ]);
  return h("details", h("summary", title), h("dl", told));
}
