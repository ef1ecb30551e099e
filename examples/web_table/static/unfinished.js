// The list of this browser's unfinished games.
import { gamePath, get, Refusal } from "./api.js";
import { $, html } from "./dom.js";
import { label, language, listed } from "./labels.js";
import { forgetGame, noteFinished, noteUnfinished, unfinishedGames } from "./memory.js";
import { rulesTitle, titleOf } from "./rule-list.js";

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

/** A button that takes a game off the list. Until the sheet is left, it can put the game back. */
function removeButton({ id, time }) {
  const button = html("button", { class: "quiet" }, label("remove"));
  button.addEventListener("click", () => {
    const isRemoved = button.closest("li").classList.toggle("removed");
    if (isRemoved) forgetGame(id);
    else noteUnfinished(id, time);
    button.textContent = label(isRemoved ? "put-back" : "remove");
  });
  return button;
}

function row(game, bots) {
  const { id, time, names, move, form } = game;
  const when = new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const level = titleOf("bot", bots.find((bot) => bot.name === form.bot) ?? { name: form.bot });
  const lines = [`${rulesTitle(form.house_rules)} · ${level}`, `${label("moves", { count: move })} · ${when}`];
  const link = html("a", { href: `#${id}` }, html("b", {}, listed(names)), ...lines.map((line) => html("small", {}, line)));
  return html("li", {}, link, removeButton(game));
}

export function drawUnfinished(games, bots) {
  $("#unfinished").hidden = !games.length;
  $("#unfinished ul").replaceChildren(...games.map((game) => row(game, bots)));
}
