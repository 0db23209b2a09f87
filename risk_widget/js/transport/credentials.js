// A guest's invite and seat key. The browser keeps the key, so that a link leads back to its seat.

import { newSecret, recall, remember } from "../lib/memory.js";

const LINK = /^#([\w-]{22,64})(?:\.([\w-]{22,64}))?[.,)]*$/;

/** @param {string} fragment */
export function credentials(fragment) {
  const [, invite, given] = LINK.exec(fragment.replace(/%20|%0[AD]|%3E/gi, "")) ?? [];
  if (!invite) return null;
  if (given) return { invite, key: given };
  const key = recall(invite) ?? newSecret();
  if (!remember(invite, key)) history.replaceState(null, "", `#${invite}.${key}`);
  return { invite, key };
}
