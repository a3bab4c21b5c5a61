/** Fitting every note on the shared screen, as large as can be, wherever the characters have crowded. */

/** In rem: the room for two rows of sheets, and what a sheet's heading and margins take. */
const [WIDTH, HEIGHT, SHEET_TOP, SHEET_SIDES] = [45.5, 23.4, 2.3, 1.2];
/** In em: a note's width, and its height for each amount that it can show, the most first. */
const NOTE_WIDTH = 9.6;
const DETAILS = /** @type {const} */ ([
  ["relationship", 4.6],
  ["occupation", 2.75],
  ["name", 1.7],
]);
const [LARGEST, READABLE, DEEPEST, EMPTY_SHEET] = [1.05, 0.9, 16, 0.65];

/** @type {(count: number, depth: number) => number} How many columns of notes a sheet takes. */
export const span = (count, depth) => Math.ceil(count / depth) || EMPTY_SHEET;

/**
 * @param {number[][]} rows How many characters are on each sheet, in two rows.
 * @returns {{ size: number, depths: number[], detail: string }} The type size, the notes to a column in each row, and
 * the most that a note can show at a size that still reads.
 */
export function fit(rows) {
  const fits = DETAILS.map(([detail, height]) => ({ ...largest(rows, height), detail }));
  return fits.find(({ size }) => size >= READABLE) ?? fits[fits.length - 1];
}

/** @type {(rows: number[][], noteHeight: number) => { size: number, depths: number[] }} */
function largest(rows, noteHeight) {
  let best = { size: 0, depths: [1, 1] };
  for (let upper = 1; upper <= DEEPEST; upper++) {
    for (let lower = 1; lower <= DEEPEST; lower++) {
      const depths = [upper, lower];
      const across = rows.map((row, at) => {
        const columns = row.reduce((sum, count) => sum + span(count, depths[at]), 0);
        return (WIDTH - row.length * SHEET_SIDES) / columns / NOTE_WIDTH;
      });
      const size = Math.min(LARGEST, (HEIGHT - 2 * SHEET_TOP) / (upper + lower) / noteHeight, ...across);
      // Of two that read as well, the one with deeper, more even rows keeps the sheets alike.
      const evener = upper * lower > best.depths[0] * best.depths[1];
      if (size > best.size || (size === best.size && evener)) best = { size, depths };
    }
  }
  return best;
}
