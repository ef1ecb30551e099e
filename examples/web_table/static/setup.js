// The set-up sheet.
import { post } from "./api.js";
import { hideBanner, report } from "./banner.js";
import { $, $$, html } from "./dom.js";
import { label, listed } from "./labels.js";
import {
  draftRules,
  drawConflicts,
  drawRuleList,
  entryLabel,
  markPreset,
  objectionText,
  readRules,
  writePreset,
} from "./rule-list.js";
import { notePlaces, settleMoved } from "./settle.js";
import { drawUnfinished, loadUnfinished, summaryOf } from "./unfinished.js";

const LEVELS = ["playmate", "forgetful", "listener", "expert"];
const DEFAULTS = { name: "", opponents: 2, bot: "forgetful", preset: "casual" };
const USUAL_OPPONENTS = 5;
const MOST_OPPONENTS = 9;

const fields = $("#setup").elements;
let checks = 0; // counts the checks of the form, so that only the latest is shown

export const readForm = () => ({
  name: fields.name.value,
  opponents: Number(fields.opponents.value),
  bot: fields.bot.value,
  house_rules: readRules(),
});

function drawForm(lobby, form) {
  drawRuleList(lobby, form);
  const number = (_, index) =>
    html("label", {}, html("input", { type: "radio", name: "opponents", value: index + 1 }), index + 1);
  const botLabel = (bot) => entryLabel("bot", bot, { type: "radio", name: "bot" });
  const others = lobby.bots.filter((bot) => !LEVELS.includes(bot.name));
  fields.name.placeholder = label("optional");
  $("#numbers").replaceChildren(...Array.from({ length: MOST_OPPONENTS }, number));
  $("#levels").replaceChildren(...LEVELS.map((name) => botLabel(lobby.bots.find((bot) => bot.name === name))));
  $("#other-bots div").replaceChildren(...others.map(botLabel));
  $("#other-bots").hidden = !others.length;
  for (const field of ["name", "opponents", "bot"]) fields[field].value = form[field];
}

function offerOpponents(playerCounts) {
  const most = Math.max(USUAL_OPPONENTS, Number(fields.opponents.value), ...playerCounts.map((players) => players - 1));
  $$("#numbers label").forEach((number, index) => (number.hidden = index >= most));
}

/** Change the sheet, and keep the focused control where it is: under the finger. */
function rearrange(change) {
  const anchor = document.activeElement;
  const { top } = anchor.getBoundingClientRect();
  notePlaces();
  change();
  scrollBy(0, anchor.getBoundingClientRect().top - top);
}

function objectionTo(opponents, playerCounts) {
  if (playerCounts.includes(opponents + 1)) return "";
  return label("opponents-needed", {
    numbers: listed(
      playerCounts.map((players) => String(players - 1)),
      "disjunction",
    ),
  });
}

function drawCheck(lobby) {
  $("#setup-rules").textContent = lobby.how_to_play;
  $("#objection").textContent = objectionTo(readForm().opponents, lobby.player_counts);
  offerOpponents(lobby.player_counts);
  drawConflicts(lobby);
}

/** Ask the server what the form's rules come to, and what would clash with them. */
async function check() {
  const thisCheck = ++checks;
  markPreset();
  try {
    const lobby = await post("lobby", readForm());
    if (thisCheck !== checks) return;
    rearrange(() => drawCheck(lobby));
  } catch (error) {
    if (thisCheck !== checks || $("#lobby").hidden) return;
    if (!error.isFinal) return report(error, check, check);
    rearrange(() => $("#objection").replaceChildren(...objectionText(error)));
  }
}

/** Fetch what the sheet needs, and return a function that draws it: with its draft, or else a game's settings. */
export async function loadSetup(id) {
  const [lobby, game, unfinished] = await Promise.all([
    post("lobby", { house_rules: [] }),
    id ? summaryOf(id) : null,
    loadUnfinished(),
  ]);
  return () => {
    drawForm(lobby, history.state?.form ?? game?.form ?? DEFAULTS);
    offerOpponents([]);
    $("#setup-rules").textContent = $("#objection").textContent = "";
    drawUnfinished(unfinished, lobby.bots);
    $("#back").hidden = !game || game.is_finished;
    $("#back").href = `#${id}`;
    $("#deal").ariaDisabled = false;
    $("#deal").focus({ preventScroll: true });
    check();
  };
}

$("#setup").addEventListener("pointerdown", notePlaces);
new ResizeObserver(settleMoved).observe($("#setup"));
$("#setup").addEventListener("input", ({ target }) => {
  hideBanner();
  if (target.name === "preset") rearrange(() => writePreset(target.value));
  history.replaceState({ form: { ...readForm(), ...draftRules() } }, ""); // for Back, a reload or another language
});
$("#setup").addEventListener("change", ({ target }) => {
  if (target.name !== "name" && target.name !== "bot") check();
});
