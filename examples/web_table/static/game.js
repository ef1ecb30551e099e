// The game screen: opening a game, and what taps and keys do in it.
import { gamePath, get } from "./api.js";
import { notify, report } from "./banner.js";
import { isUsual } from "./cards.js";
import { actionKey, askOf, choiceOfAsk, choiceOfGroup, NO_CHOICE, otherMoves } from "./choice.js";
import { drawMoveList, secondTapAsks } from "./controls.js";
import { useDeck } from "./deck.js";
import { $, focus, isEnabled } from "./dom.js";
import { label, usePairLabels } from "./labels.js";
import { markEvidence } from "./log.js";
import { recall, remember } from "./memory.js";
import { openDialog } from "./settle.js";
import { Sitting } from "./sitting.js";
import { announce, say } from "./speech.js";

let sitting = null;

/** Fetch a game, and return a function that puts it on the screen. */
export async function loadGame(id, { showDeal }) {
  const [view, deck] = await Promise.all([get(gamePath(id)), get(`${gamePath(id)}/deck`)]);
  return () => {
    remember("game", id);
    useDeck(deck, isUsual);
    usePairLabels(view.books_are_pairs);
    $("#hand").replaceChildren();
    $("#live").replaceChildren();
    sitting = new Sitting(id, view);
    sitting.start({ showDeal: showDeal && view.move === 0 });
  };
}

export function closeGame() {
  sitting?.close();
  sitting = null;
}

function choose(choice) {
  sitting.choose(choice);
  announce($("#prompt").textContent);
}

function tapCard(group) {
  const { view, choice } = sitting;
  if (group !== choice.group) choose(choiceOfGroup(view, group));
  else if (secondTapAsks(view)) ask(view.targets[0]);
}

function putBack() {
  const card = $('#hand [aria-pressed="true"]:focus') ?? $('#hand [aria-pressed="true"]');
  if (!card) return;
  focus(card);
  choose(NO_CHOICE);
}

function ask(target) {
  const { view, choice } = sitting;
  const action = askOf(view, choice, target);
  if (action) sitting.send(action);
  else if (view.decision) say(view.decision.text);
  else if (choice.group === null) say(label("choose-first"));
  else if (choice.want === null) say(label("prompt.card"));
  else say(label("cannot-ask"));
}

function playOtherMove(key) {
  const action = otherMoves(sitting.view).find((move) => actionKey(move) === key);
  if (action) sitting.send(action);
  else say(label("too-late"));
}

async function hint() {
  const asker = sitting;
  if (!asker?.isMyTurn) return;
  const { id, view } = asker;
  try {
    const { action, text, evidence } = await get(`${gamePath(id)}/hint`, { move: view.move });
    if (sitting !== asker || sitting.view !== view || !sitting.isMyTurn) return;
    sitting.choose({ ...(action.type === "ask" ? choiceOfAsk(action) : NO_CHOICE), hinted: action });
    markEvidence(evidence);
    say(text);
  } catch (error) {
    if (sitting !== asker || !sitting.isMyTurn) return;
    if (error.status !== 409) return report(error, hint);
    notify(label("behind"));
    sitting.refresh();
  }
}

function tap({ target }) {
  const button = target.closest("button");
  if (!button || !sitting) return;
  const data = button.dataset;
  if (data.move) return playOtherMove(data.move);
  if (button.id === "skip") return sitting.skip();
  if (button.id === "list-moves") {
    drawMoveList(sitting.view, sitting.choice);
    return openDialog($("#other-moves"));
  }
  if (!sitting.isMyTurn) return;
  if (button.id === "hint") hint();
  else if (data.target) ask(data.target === "everyone" ? data.target : Number(data.target));
  else if (data.want) choose({ group: sitting.choice.group, want: data.want });
  else if (isEnabled(button)) tapCard(data.group);
}

function press(event) {
  if (!sitting || $("dialog[open]") || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "s") sitting.skip();
  if (!sitting.isMyTurn) return;
  if (event.key === "Escape") putBack();
  else if (/^[1-9]$/.test(event.key) && event.key in sitting.view.names) ask(Number(event.key));
}

$("#felt").addEventListener("click", tap);
$("#move-list").addEventListener("click", tap);
addEventListener("keydown", press);
addEventListener("resize", () => sitting?.redraw());

$("#show-rules").addEventListener("click", () => openDialog($("#rules")));
$("#show-more").addEventListener("click", () => {
  $("#give-up").hidden = !sitting?.view.give_up;
  openDialog($("#more"));
});
$("#give-up").addEventListener("click", () => openDialog($("#sure")));
$("#really-give-up").addEventListener("click", () => sitting?.giveUp());

$("#pace").value = recall("pace");
$("#pace").value ||= "normal";
$("#pace").addEventListener("change", () => remember("pace", $("#pace").value));
