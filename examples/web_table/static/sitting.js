// The flow of the game on the screen: send a move, show what came of it, and go on to the next.
import { gamePath, get, post, Refusal } from "./api.js";
import { hideBanner, notify, report } from "./banner.js";
import { actionKey, bare, NO_CHOICE } from "./choice.js";
import { $, focus } from "./dom.js";
import { drawTable } from "./draw.js";
import { showEnd } from "./end.js";
import { label } from "./labels.js";
import { extendLog, markEvidence } from "./log.js";
import { noteFinished, noteUnfinished } from "./memory.js";
import { showEvents, undealt, waiting } from "./show.js";
import { announce, fillBubble, lastRemark } from "./speech.js";

const STALE = 409; // the game has moved on: in another tab, or by a request whose answer was lost

/** The label that says what became of a move, given the game as it stands. */
function outcome(action, view) {
  const hasLeft = action.type === "leave" && view.left.includes(view.seat);
  if (hasLeft || (view.played && actionKey(view.played) === actionKey(action))) return "move.played";
  return view.move === action.move ? "move.not-played" : "move.overtaken";
}

export class Sitting {
  choice = NO_CHOICE;
  #isPlaying = false; // whether #play is running
  #isClosed = false;
  #wasOver; // whether the game had ended when it was opened
  #unsent = null; // the player's move, until the server has said what became of it
  #isInDoubt = false; // whether that move was sent, and got no answer
  #showing = new AbortController(); // aborted to skip to the player's turn

  constructor(id, view) {
    this.id = id;
    this.view = view;
    this.#wasOver = view.is_over;
  }

  get isMyTurn() {
    return !this.#isPlaying && !this.#unsent && this.view.legal_actions.length > 0;
  }

  get #isBotsTurn() {
    return !this.view.is_over && this.view.to_act !== this.view.seat;
  }

  start({ showDeal }) {
    const { view } = this;
    $("#rules .rules").textContent = view.how_to_play;
    fillBubble(lastRemark(view));
    if (showDeal) this.view = undealt(view);
    $("#log").replaceChildren();
    extendLog(this.view, 0);
    focus($("#prompt"));
    this.#play(() => view);
  }

  close() {
    this.#isClosed = true;
    this.#showing.abort();
  }

  skip() {
    if (this.#isPlaying) this.#showing.abort();
  }

  /** Change the choice, and take down whatever was said about the one before. */
  choose(choice) {
    this.choice = choice;
    hideBanner();
    fillBubble(lastRemark(this.view));
    markEvidence(null);
    drawTable(this.view, choice);
  }

  redraw() {
    if (this.isMyTurn || this.view.is_over) drawTable(this.view, this.choice);
  }

  /** Show what another tab has played. */
  refresh() {
    this.#play(() => this.#catchUp());
  }

  /** Play a move. One that is made while events are being shown goes before the next bot's. */
  send(action) {
    if (this.#unsent) return;
    this.#unsent = action;
    hideBanner();
    if (this.#isPlaying) return;
    fillBubble(lastRemark(this.view));
    this.#play();
  }

  /** Leave the game, in place of any move that is still in doubt, and skip to its end. */
  giveUp() {
    if (!this.view.give_up) return;
    this.#unsent = null;
    this.#isInDoubt = false;
    this.send(this.view.give_up);
    this.skip();
  }

  /** Show one view after another, until the player must decide. `first` fetches the first. */
  async #play(first = () => this.#nextView()) {
    this.#isPlaying = true;
    this.choice = NO_CHOICE;
    drawTable(waiting(this.view));
    try {
      await this.#show(await first());
      while (!this.#isClosed && (this.#unsent || this.#isBotsTurn)) await this.#show(await this.#nextView());
    } catch (error) {
      if (!this.#isClosed) this.#fail(error);
      return;
    } finally {
      this.#isPlaying = false;
    }
    if (!this.#isClosed) this.#handOver();
  }

  #fail(error) {
    this.#isInDoubt = this.#unsent !== null;
    const retry = () => (this.#unsent ? this.#play() : this.refresh());
    report(error, retry, () => this.refresh());
  }

  #nextView() {
    return this.#unsent ? this.#myMove(this.#unsent) : this.#botMove();
  }

  async #botMove() {
    const request = { move: this.view.move, skip: this.#showing.signal.aborted };
    try {
      return await post(`${gamePath(this.id)}/bot-move`, request);
    } catch (error) {
      if (error.status === STALE) return this.#catchUp();
      throw error;
    }
  }

  async #myMove(action) {
    try {
      const view = await post(`${gamePath(this.id)}/my-move`, bare(action));
      this.#conclude(action, this.#isInDoubt ? label("move.played", action) : null, true);
      return view;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === STALE || this.#isInDoubt) return this.#catchUp(action);
      this.#conclude(action, error.message);
      return this.view;
    }
  }

  /** Fetch the game as it stands, and find out whether the player's move is in it. */
  async #catchUp(action = this.#unsent) {
    if (!action) return get(gamePath(this.id));
    const view = await get(gamePath(this.id), { move: action.move });
    const key = outcome(action, view);
    this.#conclude(action, label(key, action), key === "move.played");
    return view;
  }

  /** The move's fate is known. Tell the player the news, if there is any. */
  #conclude(action, news, isGood = false) {
    if (this.#isClosed || this.#unsent !== action) return;
    if (news) notify(news, { isGood });
    this.#unsent = null;
    this.#isInDoubt = false;
  }

  async #show(view) {
    if (this.#isClosed) return;
    const before = this.view;
    this.view = view;
    if (view.is_finished) noteFinished(this.id);
    else noteUnfinished(this.id);
    await showEvents(before, view, this.#showing.signal);
    if (this.#isClosed) return;
    drawTable(waiting(view));
    extendLog(view, before.events.length);
    if (view.is_out && !before.is_out) announce(label("prompt.out"));
  }

  #handOver() {
    this.#showing = new AbortController();
    fillBubble(lastRemark(this.view));
    drawTable(this.view);
    if (this.#wasOver && $("#more").open) return; // the player is choosing a language
    if (this.view.is_over) return showEnd(this.view);
    announce($("#prompt").textContent);
    if (!document.activeElement.matches("body, #felt *")) return;
    const playable = '#hand [aria-disabled="false"]';
    focus($(`${playable}:focus`) ?? $(playable) ?? $("#prompt"));
  }
}
