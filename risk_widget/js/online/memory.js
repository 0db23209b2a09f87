// What a guest's browser keeps, so that the same link leads back to the same seat.

const LINK = /^#([\w-]{22,64})(?:\.([\w-]{22,64}))?[.,)]*$/;

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`risk-widget ${name}`);
  } catch {
    return null; // the browser is set to store nothing
  }
}

/**
 * Returns whether the browser allowed it.
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`risk-widget ${name}`, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} fragment */
export function credentials(fragment) {
  const [, invite, given] = LINK.exec(fragment.replace(/%20|%0[AD]|%3E/gi, "")) ?? [];
  if (!invite) return null;
  if (given) return { invite, key: given };
  const words = [...crypto.getRandomValues(new Uint32Array(4))];
  const key = recall(invite) ?? words.map((word) => word.toString(16).padStart(8, "0")).join("");
  if (!remember(invite, key)) history.replaceState(null, "", `#${invite}.${key}`);
  return { invite, key };
}
