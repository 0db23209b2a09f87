// What a browser keeps from one visit to the next.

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

export function newSecret() {
  const words = [...crypto.getRandomValues(new Uint32Array(4))];
  return words.map((word) => word.toString(16).padStart(8, "0")).join("");
}

/** Tells this browser from others that open the same page, as in marimo and Voilà. */
export function visitor() {
  const secret = recall("visitor") ?? newSecret();
  remember("visitor", secret);
  return `${secret} ${location.pathname}`.slice(0, 1000);
}
