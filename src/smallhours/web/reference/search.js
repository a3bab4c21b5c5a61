/** Finding entries in a game's tables. */

/** @typedef {{ table: string, id: string, name: string, tags: string[] } & Record<string, unknown>} Entry */

/** Without case or accents. @param {string} text */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[-_’']/g, " ");

export class Index {
  /** @type {Map<string, Entry[]>} */
  #byId = new Map();
  #rows;

  /** @param {Entry[]} entries */
  constructor(entries) {
    this.#rows = entries.map((entry) => {
      const { table: _, ...columns } = entry;
      return { entry, name: folded(entry.name), text: folded(Object.values(columns).flat().join(" ")) };
    });
    for (const entry of entries) this.#byId.set(entry.id, [...(this.#byId.get(entry.id) ?? []), entry]);
  }

  /**
   * The entries with an id, those in the table that `hint` names first.
   * @param {string} id
   * @param {string} hint
   */
  withId(id, hint) {
    const named = (/** @type {Entry} */ entry) => Number(hint !== "" && entry.table.startsWith(hint));
    return [...(this.#byId.get(id) ?? [])].sort((a, b) => named(b) - named(a));
  }

  /**
   * The entries that have every word, with matches in the name first.
   * @param {{ words: string, table: string, tag: string }} query
   */
  search({ words, table, tag }) {
    const wanted = folded(words).split(/\s+/).filter(Boolean);
    const phrase = wanted.join(" ");
    /** @param {string} name */
    const rank = (name) =>
      name === phrase ? 0 : name.startsWith(phrase) ? 1 : wanted.every((word) => name.includes(word)) ? 2 : 3;
    return this.#rows
      .filter(({ entry }) => (!table || entry.table === table) && (!tag || entry.tags.includes(tag)))
      .filter(({ text }) => wanted.every((word) => text.includes(word)))
      .sort((a, b) => rank(a.name) - rank(b.name))
      .map(({ entry }) => entry);
  }
}
