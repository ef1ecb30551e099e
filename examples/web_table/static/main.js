// The flow of a game: talking to the server, and what taps and keys do.
import { $ } from "./dom.js";
import { askOf, asksFor, drawEnd, drawLog, drawTable } from "./draw.js";
import { say, showMove, undealt } from "./show.js";

// The game on the screen. Opening another replaces this object, which stops the old one's play.
let game = null;

async function call(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, body && post).catch(() => {
    throw new Error("The table isn't answering. Start it again, and your game will be there.");
  });
  const data = await response.json();
  if (!response.ok) throw Object.assign(new Error(data.error), { status: response.status });
  return data;
}

function report(error) {
  $("#problem").hidden = !error;
  $("#problem span").textContent = error?.message ?? "";
}

function showScreen(name) {
  $("#setup").hidden = name !== "setup";
  $("#game").hidden = $("#menu").hidden = name !== "game";
}

function showSetup() {
  $("#back").hidden = !game || game.view.is_over;
  game = null;
  showScreen("setup");
  $("#deal").focus({ preventScroll: true });
  describe();
}

async function describe() {
  const switches = new FormData($("#setup")).getAll("on").map((name) => ["on", name]);
  try {
    $("#setup-rules").textContent = (await call(`rules?${new URLSearchParams(switches)}`)).how_to_play;
  } catch (error) {
    report(error);
  }
}

async function deal(event) {
  event.preventDefault();
  const form = new FormData($("#setup"));
  const choices = { name: form.get("name"), opponents: Number(form.get("opponents")), bot: form.get("bot") };
  $("#deal").disabled = true;
  try {
    const view = await call("games", { ...choices, rules: form.getAll("on") });
    history.pushState(null, "", `#${view.id}`);
    sitDown(view.id, undealt(view));
    play(game, () => view);
  } catch (error) {
    report(error);
  }
  $("#deal").disabled = false;
}

function sitDown(id, view) {
  game = { id, view, chosen: null, isBusy: true };
  localStorage.setItem("game", id);
  report(null);
  showScreen("game");
  drawLog(view);
  $("#rules .rules").textContent = view.how_to_play;
}

async function resume() {
  const id = location.hash.slice(1) || localStorage.getItem("game");
  if (!id) return showSetup();
  try {
    sitDown(id, await call(`games/${encodeURIComponent(id)}`));
    say(game.view.latest.at(-1).text);
    play(game);
  } catch (error) {
    if (error.status === 404) localStorage.removeItem("game");
    report(error);
    if (error.status) showSetup();
  }
}

/** Show a move, if one is given, and then the bots' moves, until it is the player's turn. */
async function play(current, firstMove) {
  const isWanted = () => game === current;
  const botMove = () => call(`games/${current.id}/bot-move`, { move: current.view.move });
  const isBotsTurn = () => !current.view.is_over && current.view.to_act !== current.view.seat;
  Object.assign(current, { isBusy: true, chosen: null });
  drawTable({ ...current.view, legal_actions: [] });
  try {
    for (let move = firstMove; move || isBotsTurn(); move = null) {
      const after = await (move ?? botMove)();
      if (isWanted()) await showMove(current.view, after, isWanted);
      if (!isWanted()) return;
      current.view = after;
      drawLog(after);
    }
  } catch (error) {
    if (!isWanted()) return;
    return error.status === 409 ? resume() : report(error); // another tab has moved
  }
  current.isBusy = false;
  drawTable(current.view);
  if (current.view.is_over) {
    drawEnd(current.view);
    $("#end").showModal();
  } else if (document.activeElement === document.body) {
    $("#hand button")?.focus({ preventScroll: true });
  }
}

const isMyTurn = () => game && !game.isBusy && game.view.legal_actions.length > 0;

function choose(rank) {
  if (!isMyTurn()) return;
  game.chosen = asksFor(game.view, rank).length ? rank : null;
  drawTable(game.view, game.chosen);
}

function ask(seat) {
  if (!isMyTurn() || !(seat in game.view.names)) return;
  const action = askOf(game.view, game.chosen, seat);
  if (!action) return say(game.chosen ? `You can't ask ${game.view.names[seat]} now.` : "Choose a card first.");
  const { text, ...move } = action;
  const { id } = game;
  play(game, () => call(`games/${id}/my-move`, move));
}

async function hint() {
  if (!isMyTurn()) return;
  const { id, view } = game;
  try {
    const { action, text } = await call(`games/${id}/hint`);
    if (!isMyTurn() || game.view !== view) return;
    choose(action.rank);
    say(text);
  } catch (error) {
    report(error);
  }
}

$("#felt").addEventListener("click", ({ target }) => {
  const { rank, seat } = target.closest("button")?.dataset ?? {};
  if (seat) ask(Number(seat));
  else if (rank && rank === game.chosen && game.view.names.length === 2) ask(1);
  else if (rank) choose(rank);
});
addEventListener("keydown", (event) => {
  if ($("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") choose(null);
  else if (/^[1-9]$/.test(event.key)) ask(Number(event.key));
});
addEventListener("resize", () => game && !game.isBusy && drawTable(game.view, game.chosen));
addEventListener("hashchange", resume);
$("#setup").addEventListener("submit", deal);
$("#setup").addEventListener("change", describe);
$("#hint").addEventListener("click", hint);
$("#show-rules").addEventListener("click", () => $("#rules").showModal());
$("#new-game").addEventListener("click", showSetup);
$("#again").addEventListener("click", () => setTimeout(showSetup));
$("#back").addEventListener("click", resume);
$("#retry").addEventListener("click", () => {
  report(null);
  resume();
});
resume();
