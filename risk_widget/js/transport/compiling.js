// The first game on a large map has to wait for its rules to be compiled.

/** @import { Ask } from "../types.js" */
import { compiled } from "../text/words.js";

const RETRY_TIME = 500; // milliseconds

/**
 * Makes a request that begins a game, and makes it again once the kernel is ready for it.
 * @param {Ask} request
 * @param {() => Promise<any>} begin
 * @param {(words: string) => void} say Is given the progress, and at last nothing.
 * @param {() => boolean} isWanted The game on the table stays if the player has given up waiting.
 */
export async function beginWhenCompiled(request, begin, say, isWanted) {
  let progress = await begin();
  if (!progress) return;
  try {
    while (progress && isWanted()) {
      say(`The rules for large maps are ${compiled(progress.share)}. This is needed only once.`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_TIME));
      progress = await request("AskProgress");
    }
  } finally {
    say("");
  }
  if (isWanted()) await begin();
}
