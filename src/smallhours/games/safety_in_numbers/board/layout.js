/** Fitting every note on the shared screen, as large as can be, wherever the characters have crowded. */

/** In rem: the room for two rows of sheets, and what a sheet's heading and margins take. */
const [WIDTH, HEIGHT, SHEET_TOP, SHEET_SIDES] = [45.5, 23.4, 2.3, 1.2];
/** In em: a note's width, and its height with the occupation and without. */
const [NOTE_WIDTH, TALL_NOTE, SHORT_NOTE] = [9.6, 2.75, 1.7];
const [LARGEST, OCCUPATIONS_FROM, DEEPEST, EMPTY_SHEET] = [1.05, 0.86, 16, 0.65];

/** @type {(count: number, depth: number) => number} How many columns of notes a sheet takes. */
export const span = (count, depth) => Math.ceil(count / depth) || EMPTY_SHEET;

/**
 * @param {number[][]} rows How many characters are on each sheet, in two rows.
 * @returns {{ size: number, depths: number[], tall: boolean }} The type size, and the notes to a column in each row.
 */
export function fit(rows) {
  const tall = largest(rows, TALL_NOTE);
  return tall.size >= OCCUPATIONS_FROM ? { ...tall, tall: true } : { ...largest(rows, SHORT_NOTE), tall: false };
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
      // Of two that read as well, the deeper keeps the sheets more alike.
      if (size >= best.size) best = { size, depths };
    }
  }
  return best;
}
