/** The numbers that people type: read generously, and refused by name. The twin of `measures.py`. */

export const DICE = [4, 6, 8, 10, 12, 20];
export const USUAL_DICE = [6, 8, 12, 20];
export const MOST_PLAYERS = 9;

const NUMBER = /^[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]{1,4})?$/i;
const TWO_READINGS = /^\+?[1-9][0-9]{0,2},[0-9]{3}$/;
const GROUPED = /^[1-9][0-9]{0,2}([,. ][0-9]{3})+$/;

/**
 * A number above zero.
 * @param {string} typed
 * @param {string} what
 */
export function measure(typed, what) {
  const text = typed.trim().replaceAll("−", "-");
  const number = Number(text.replace(",", "."));
  /** @param {string} fault */
  const refused = (fault) => new RangeError(`${what} ${fault}`);
  if (!text) throw refused("is empty. Give a number above zero, such as 10.");
  if (TWO_READINGS.test(text)) {
    const readings = `${text.replace(",", "")} or ${figure(number)}`;
    throw refused(`is ambiguous: “${text}” could mean ${readings}. Write the one you mean.`);
  }
  if (!NUMBER.test(text)) {
    if (GROUPED.test(text)) throw refused(`has separators in it. Write it as ${text.replace(/[,. ]/g, "")}.`);
    throw refused(`is not a number: “${text.slice(0, 24)}”. Give one above zero, such as 10 or 12.5.`);
  }
  if (!/^[^e]*[1-9]/i.test(text)) throw refused("is zero. Give a number above zero, such as 10.");
  if (text.startsWith("-")) throw refused("is negative. Give a number above zero, such as 10.");
  if (number === 0 || number === Infinity) {
    throw refused(`is too ${number ? "large" : "small"} to work with. Scale both sides alike.`);
  }
  return number;
}

/**
 * @param {string} typed
 * @param {string} what
 * @param {number} least
 * @param {number} most
 */
export function whole(typed, what, least, most) {
  const text = typed.trim();
  if (/^[0-9]+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  const given = text ? `, not ${text.slice(0, 24)}` : "";
  throw new RangeError(`${what} must be a whole number from ${least} to ${most}${given}.`);
}

/** @param {number} number */
export const figure = (number) => String(Number(number.toPrecision(10)));
