// What this browser remembers: its games, the language and the pace.
// Where localStorage is blocked or full, the memory lasts until the page is closed.

const UNFINISHED = "unfinished:"; // a key for each game, so that two tabs never overwrite a list
const unsaved = {};

function everything() {
  try {
    return { ...localStorage, ...unsaved };
  } catch {
    return unsaved;
  }
}

export const recall = (key) => everything()[key];

export function remember(key, text) {
  try {
    localStorage.setItem(key, text);
    delete unsaved[key];
  } catch {
    unsaved[key] = text;
  }
}

function forget(key) {
  delete unsaved[key];
  try {
    localStorage.removeItem(key);
  } catch {
    // Then it was never stored.
  }
}

export const noteUnfinished = (id) => remember(UNFINISHED + id, "");

export const noteFinished = (id) => forget(UNFINISHED + id);

/** Take a game off the list, and don't open it by default. Its address still works. */
export function forgetGame(id) {
  noteFinished(id);
  if (recall("game") === id) forget("game");
}

export function unfinishedIds() {
  const keys = Object.keys(everything()).filter((key) => key.startsWith(UNFINISHED));
  return keys.map((key) => key.slice(UNFINISHED.length));
}
