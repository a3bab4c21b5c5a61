/** The reference: search, filters and entries, whatever columns a table has. */

import { call } from "../api.js";
import { h } from "../dom.js";
import { notify } from "../notices.js";
import { card, isCard } from "../pieces/card.js";
import { icon } from "../pieces/icons.js";
import { joined } from "../pieces/rows.js";
import { closeTopSheet, openSheet } from "../sheets.js";
import { Index } from "./search.js";

/** @import { About, Child } from "../types.js" */
/** @import { Entry } from "./search.js" */
/** @typedef {{ name: string, label: string, refers: string | null }} Column */
/** @typedef {{ id: string, title: string, columns: Column[] }} ContentTable */
/** @typedef {{ target: HTMLInputElement }} Typed */

const PAGE = 40;
const SENTENCE = 40;

/** @type {Map<string, Reference>} */
const kept = new Map();

/**
 * @param {string} path
 * @param {About} about
 * @param {boolean} keep Whether it cannot change any more.
 */
export async function referenceAt(path, about, keep) {
  const reference = kept.get(path) ?? new Reference(await call("GET", path), about);
  if (keep) kept.set(path, reference);
  return reference;
}

/** @param {unknown} value */
const blank = (value) =>
  value === null ||
  value === undefined ||
  value === 0 ||
  value === "" ||
  value === false ||
  (Array.isArray(value) && !value.length);
/** @param {unknown} value */
const prose = (value) => typeof value === "string" && (value.length > SENTENCE || /[.!?]$/.test(value));

class Reference {
  query = { words: "", table: "", tag: "" };
  /** The topics that this table's group would rather not read about. @type {string[]} */
  veiled = [];
  #shown = PAGE;
  /** @type {Entry[] | null} */
  #found = null;
  #index;
  #tables;
  #topics;

  /**
   * @param {{ tables: ContentTable[], entries: Entry[] }} content
   * @param {About} about
   */
  constructor({ tables, entries }, { topics }) {
    this.#index = new Index(entries);
    this.#tables = new Map(tables.map((table) => [table.id, table]));
    this.#topics = new Map(topics.map(({ id, label }) => [id, label]));
  }

  /** @param {Partial<Reference["query"]>} change */
  narrow(change) {
    Object.assign(this.query, change);
    this.#found = null;
    this.#shown = PAGE;
  }

  draw() {
    const { words, table, tag } = this.query;
    this.#found ??= this.#index.search(this.query);
    const found = this.#found;
    const tags = [...new Set(this.#index.search({ words: "", table, tag: "" }).flatMap((entry) => entry.tags))].sort();
    /** @type {(label: string, value: string, options: [string, string][], set: (value: string) => void) => Child} */
    const filter = (label, value, options, set) =>
      h(
        "select",
        { "aria-label": label, value, oninput: (/** @type {Typed} */ { target }) => set(target.value) },
        options.map(([id, text]) => h("option", { key: id, value: id }, text)),
      );
    const more = () => {
      this.#shown += 5 * PAGE;
    };
    return [
      h(
        "div.finder",
        { role: "search" },
        h("input", {
          type: "search",
          value: words,
          "aria-label": "Search",
          placeholder: "Search by name or any word",
          oninput: (/** @type {Typed} */ { target }) => this.narrow({ words: target.value }),
        }),
        filter(
          "Table",
          table,
          [
            ["", "All tables"],
            ...[...this.#tables].map(([id, { title }]) => /** @type {[string, string]} */ ([id, title])),
          ],
          (id) => this.narrow({ table: id, tag: "" }),
        ),
        filter(
          "Tag",
          tag,
          [["", "All tags"], ...tags.map((id) => /** @type {[string, string]} */ ([id, this.#tagName(id)]))],
          (id) => this.narrow({ tag: id }),
        ),
      ),
      h(
        "p.hint",
        { role: "status" },
        found.length
          ? `${found.length} ${found.length === 1 ? "entry" : "entries"}`
          : "Nothing matches. Try fewer words, or all tables and tags.",
      ),
      found.length > 0 &&
        h(
          "ul.items.results",
          found.slice(0, this.#shown).map((entry) => this.#row(entry)),
        ),
      found.length > this.#shown && h("button.button", { onclick: more }, "Show more"),
    ];
  }

  /**
   * @param {string | null} table
   * @param {string} id
   */
  open(table, id) {
    const [entry] = this.#index.withId(id, table ?? "");
    if (entry) this.#openEntry(entry, false);
    else if (this.#index.search({ words: "", table: "", tag: id }).length) this.#openTag(id, false);
    else notify("The reference has no entry for that.", "bad");
  }

  /** @param {string} tag */
  #tagName(tag) {
    return this.#topics.get(tag) ?? this.#index.withId(tag, "tag")[0]?.name ?? tag;
  }

  /**
   * The columns worth showing in which the entry has something.
   * @param {Entry} entry
   */
  #filled(entry) {
    const columns = this.#tables.get(entry.table)?.columns ?? [];
    return columns.filter(({ name }) => !["id", "name", "tags"].includes(name) && !blank(entry[name]));
  }

  /** @param {Entry} entry */
  #isVeiled(entry) {
    return entry.tags.some((tag) => this.veiled.includes(tag));
  }

  /** @param {Entry} entry */
  #row(entry) {
    const columns = this.#filled(entry).map(({ name }) => entry[name]);
    const face = columns.find(isCard);
    const gist = this.#isVeiled(entry)
      ? "Behind this table's lines or veils"
      : (columns.find(prose) ?? columns.flat().find(prose));
    return h(
      "li",
      { key: `${entry.table}/${entry.id}` },
      h(
        "button.item",
        { onclick: () => this.#openEntry(entry, true) },
        typeof face === "string" && card(face),
        h(
          "span",
          h("span.result-name", h("bdi", entry.name), h("span.eyebrow", this.#tables.get(entry.table)?.title)),
          typeof gist === "string" && h("small", gist),
        ),
      ),
    );
  }

  /**
   * @param {string} tag
   * @param {boolean} listed Whether the list lies just beneath, and can be filtered in place.
   */
  #openTag(tag, listed) {
    this.narrow({ words: "", table: "", tag });
    if (listed) closeTopSheet();
    else openSheet({ title: "Look up", tall: true, draw: () => this.draw() });
  }

  /**
   * @param {Entry} entry
   * @param {boolean} listed
   */
  #openEntry(entry, listed) {
    let lifted = !this.#isVeiled(entry);
    const lift = () => {
      lifted = true;
    };
    openSheet({
      title: entry.name,
      draw: () =>
        lifted
          ? this.#entry(entry, listed)
          : [
              h("p", "This touches a topic that the table has marked as a line or a veil."),
              h("button.button", { onclick: lift }, icon("eye"), "Show it to me anyway"),
            ],
    });
  }

  /**
   * @param {Entry} entry
   * @param {boolean} listed
   */
  #entry(entry, listed) {
    const columns = this.#filled(entry);
    const lead = columns.find(({ name }) => name === "text");
    const long = (/** @type {unknown} */ value) => [value].flat().some(prose);
    const tagged = this.#index.search({ words: "", table: "", tag: entry.id }).length;
    /** @param {string} tag */
    const follow = (tag) => {
      const [named] = this.#index.withId(tag, "tag");
      if (named && named !== entry) this.#openEntry(named, false);
      else this.#openTag(tag, listed);
    };
    return [
      h("p.eyebrow", this.#tables.get(entry.table)?.title),
      lead && h("p.story", String(entry.text)),
      columns.length > Number(Boolean(lead)) &&
        h(
          "dl.facts",
          columns
            .filter((column) => column !== lead)
            .map((column) =>
              h(
                "div",
                { class: long(entry[column.name]) && "long" },
                h("dt", column.label),
                h("dd", this.#cell(entry, column, entry[column.name])),
              ),
            ),
        ),
      entry.tags.length > 0 &&
        h(
          "div.row",
          entry.tags.map((tag) => h("button.button.small", { onclick: () => follow(tag) }, this.#tagName(tag))),
        ),
      tagged > 0 &&
        h("button.button", { onclick: () => this.#openTag(entry.id, listed) }, `Show the ${tagged} with this tag`),
    ];
  }

  /**
   * @param {Entry} entry
   * @param {Column} column
   * @param {unknown} value
   * @returns {Child}
   */
  #cell(entry, column, value) {
    if (Array.isArray(value)) {
      const cells = value.map((one) => this.#cell(entry, column, one));
      return value.some(prose)
        ? h(
            "ul",
            cells.map((cell) => h("li", cell)),
          )
        : joined(cells);
    }
    if (typeof value !== "string") return value === true ? "yes" : String(value);
    if (isCard(value)) return card(value);
    /** @type {(id: string, named: boolean) => Child} */
    const link = (id, named) => {
      const other = this.#index.withId(id, column.refers ?? "").find((one) => one !== entry);
      return other ? h("button.term", { onclick: () => this.#openEntry(other, false) }, named ? other.name : id) : id;
    };
    if (column.refers) return link(value, true);
    // A short phrase such as "find old-rope" may name an entry too; a sentence only happens to use its word.
    return prose(value) ? value : value.split(/([^\p{L}\p{N}_-]+)/u).map((word) => link(word, word.includes("-")));
  }
}
