// The list of this browser's unfinished games.
import { gamePath, get, Refusal } from "./api.js";
import { $, html } from "./dom.js";
import { label, language, listed } from "./labels.js";
import { forgetGame, noteFinished, noteUnfinished, unfinishedIds } from "./memory.js";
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
  const games = await Promise.all(unfinishedIds().map(async (id) => ({ id, ...(await summaryOf(id)) })));
  games.filter((game) => game.is_finished).forEach((game) => noteFinished(game.id));
  return games.filter((game) => game.is_finished === false).sort((a, b) => b.saved_at - a.saved_at);
}

/** A button that takes a game off the list. Until the sheet is left, it can put the game back. */
function removeButton(id) {
  const button = html("button", { class: "quiet" }, label("remove"));
  button.addEventListener("click", () => {
    const isRemoved = button.closest("li").classList.toggle("removed");
    if (isRemoved) forgetGame(id);
    else noteUnfinished(id);
    button.textContent = label(isRemoved ? "put-back" : "remove");
  });
  return button;
}

function row({ id, saved_at, names, move, form }, bots) {
  const when = new Date(saved_at * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const level = titleOf("bot", bots.find((bot) => bot.name === form.bot) ?? { name: form.bot });
  const lines = [`${rulesTitle(form.house_rules)} · ${level}`, `${label("moves", { count: move })} · ${when}`];
  const link = html("a", { href: `#${id}` }, html("b", {}, listed(names)), ...lines.map((line) => html("small", {}, line)));
  return html("li", {}, link, removeButton(id));
}

export function drawUnfinished(games, bots) {
  $("#unfinished").hidden = !games.length;
  $("#unfinished ul").replaceChildren(...games.map((game) => row(game, bots)));
}
