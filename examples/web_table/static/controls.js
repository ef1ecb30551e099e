// The prompt and the buttons under the hand. Choosing a card only enables buttons: each has its
// place already, so nothing moves.
import { smallFace } from "./cards.js";
import { actionKey, askOf, chosenAsks, otherMoves, wantsIn } from "./choice.js";
import { aboutCard, cardKey } from "./deck.js";
import { $, html, refill } from "./dom.js";
import { label } from "./labels.js";
import { notePlaces, settleMoved } from "./settle.js";

const MOST_BUTTONS = 4; // further moves go in a list

function promptText(view, choice) {
  if (view.is_over) return label("prompt.over");
  if (view.left.includes(view.seat)) return label("verdict.gave-up");
  if (!view.legal_actions.length) return label(view.is_out ? "prompt.out" : "prompt.wait");
  if (view.decision) return view.decision.text;
  if (!view.legal_actions.some((action) => action.type === "ask")) return label("prompt.move");
  if (choice.group === null) {
    const isNewTurn = view.latest.some(({ type }) => type === "turn-began");
    return label(isNewTurn ? "prompt.turn" : "prompt.again");
  }
  if (choice.want === null) return label("prompt.card");
  if (secondTapAsks(view)) return label("prompt.tap-again");
  return label(chosenAsks(view, choice).length > 1 ? "prompt.who" : "prompt.ask");
}

/** With one opponent and asks by rank, a card says all, so a second tap on it asks. */
export const secondTapAsks = (view) => view.names.length === 2 && !view.asks_name_cards;

function askButton(view, choice, target) {
  const ask = askOf(view, choice, target);
  const name = view.names[target];
  const text = target === "everyone" ? label("ask-everyone") : label("ask", { name });
  const attributes = {
    class: ask && choice.hinted?.target === target ? "hinted" : "",
    "data-target": target,
    "data-key": target,
    "aria-label": text,
    "aria-disabled": !ask,
  };
  const short = html("span", { class: "short" }, name ?? text);
  return html("button", attributes, html("span", { class: "long" }, text), short);
}

function moveButton(action, choice) {
  const key = actionKey(action);
  const isHinted = choice.hinted && actionKey(choice.hinted) === key;
  return html("button", { class: isHinted ? "hinted" : "", "data-move": key, "data-key": key }, action.text);
}

function buttons(view, choice) {
  const isDeciding = view.legal_actions.length > 0 && view.decision !== null;
  const hasAsks = view.legal_actions.some((action) => action.type === "ask");
  const asks = isDeciding && !hasAsks ? [] : view.targets.map((target) => askButton(view, choice, target));
  const moves = otherMoves(view).map((action) => moveButton(action, choice));
  if (moves.length <= (asks.length > 2 ? 1 : MOST_BUTTONS - asks.length)) return [...asks, ...moves];
  const isHinted = moves.some((button) => button.className === "hinted");
  const attributes = { id: "list-moves", class: isHinted ? "hinted" : "", "data-key": "list" };
  return [...asks, html("button", attributes, label("other-moves"))];
}

function wantButton(ask, choice) {
  const key = cardKey(ask);
  const attributes = { "data-want": key, "data-key": key, "aria-pressed": key === choice.want };
  if (ask.suit === null) return html("button", attributes, ask.rank);
  return html("button", { ...attributes, "aria-label": aboutCard(ask).text }, smallFace(ask));
}

export function drawControls(view, choice) {
  $("#wants").hidden = !view.asks_name_cards;
  refill(
    $("#wants"),
    wantsIn(view, choice.group).map((ask) => wantButton(ask, choice)),
  );
  notePlaces();
  refill($("#asks"), buttons(view, choice));
  settleMoved();
  $("#prompt").textContent = promptText(view, choice);
  $("#hint").ariaDisabled = !view.legal_actions.length;
  $("#skip").ariaDisabled = view.is_over || view.legal_actions.length > 0;
}

/** Fill the list of the moves that have no room under the hand. A hinted one comes first. */
export function drawMoveList(view, choice) {
  const moves = otherMoves(view).map((action) => moveButton(action, choice));
  const hinted = moves.filter((button) => button.className === "hinted");
  $("#move-list").replaceChildren(...new Set([...hinted, ...moves]));
}
