// What a broker's messages only name: a map's drawing, and a saved game that carries one.

/** The last drawing. The browser's cache keeps it through a reload. */
let kept = { key: "", board: Promise.resolve(null) };

/** @param {string} key */
async function fetchFile(key) {
  const response = await fetch(`files/${key}`);
  if (!response.ok) throw new Error(`Status ${response.status}`);
  return response.json();
}

/**
 * Puts in a message what it only names. online/client.py does the same.
 * @param {any} message
 */
export async function addFiles(message) {
  const part = message.result ?? message;
  if (part.file) message.result = await fetchFile(part.file);
  if (!part.board_file) return;
  if (part.board_file !== kept.key) {
    const fetching = (kept = { key: part.board_file, board: fetchFile(part.board_file) });
    fetching.board.catch(() => (fetching.key = ""));
  }
  part.board = await kept.board;
}
