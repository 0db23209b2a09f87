// Numbers as people read them.

export const sum = (/** @type {number[]} */ numbers) => numbers.reduce((all, n) => all + n, 0);

/**
 * @param {number} number
 * @param {string} [singular]
 * @param {string} [plural]
 */
export function count(number, singular = "army", plural = "armies") {
  return `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;
}

/** Such as "a, b and c". @param {string[]} parts */
export function listed(parts) {
  return [parts.slice(0, -1).join(", "), ...parts.slice(-1)].filter(Boolean).join(" and ");
}

export const capitalized = (/** @type {string} */ text) =>
  text.replace(/^./, (c) => c.toUpperCase());

/**
 * No battle is certain, so rounding never says that one is.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(100 * chance);
  return rounded > 99 ? ">99%" : rounded < 1 ? "<1%" : `${rounded}%`;
}

/** @param {number} share Of the compiler's work. */
export function compiled(share) {
  return `${Math.min(99, Math.round(100 * share))}% compiled`;
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** @param {number} seconds */
export function timeLeft(seconds) {
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? clockTime(Math.max(0, Math.ceil(seconds)))
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {number} unixSeconds */
export function dateAndTime(unixSeconds) {
  return new Date(1000 * unixSeconds).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "medium",
  });
}

/**
 * At most four characters, for a marker.
 * @param {number} armies
 */
export function shortNumber(armies) {
  if (armies < 10_000) return String(armies);
  return armies < 1e6 ? `${Math.floor(armies / 1e3)}k` : `${Math.floor(armies / 1e6)}M`;
}

/**
 * With one decimal.
 * @param {number} chance
 */
export function finePercent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  return chance > 0.9995 && chance < 1 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}
