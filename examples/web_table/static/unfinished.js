// The list of this browser's unfinished games.
import { gamePath, get, Refusal } from "./api.js";
import { $, html } from "./dom.js";
import { label, language, listed } from "./labels.js";
import { noteFinished, unfinishedGames } from "./memory.js";

/** Fetch a game's summary. It is null if the game can't be opened, which forgets nothing. */
export async function summaryOf(id) {
  try {
    return await get(`${gamePath(id)}/summary`);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

export async function loadUnfinished() {
  const games = await Promise.all(unfinishedGames().map(async (game) => ({ ...game, ...(await summaryOf(game.id)) })));
  games.filter((game) => game.is_finished).forEach((game) => noteFinished(game.id));
  return games.filter((game) => game.is_finished === false);
}

function row({ id, time, names, move }) {
  const when = new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const players = html("b", {}, listed(names));
  const details = html("small", {}, `${label("moves", { count: move })} · ${when}`);
  return html("li", {}, html("a", { href: `#${id}` }, players, details));
}

export function drawUnfinished(games) {
  $("#unfinished").hidden = !games.length;
  $("#unfinished ul").replaceChildren(...games.map(row));
}
