// Which screen shows. The address says, so links, reloading, Back and a second tab all work:
//   #ID      a game
//   #new/ID  the set-up sheet, with that game's settings
//   #new     the set-up sheet
import { fetchJson, get, post, Refusal } from "./api.js";
import { hideBanner, notify, report } from "./banner.js";
import { $, $$, html } from "./dom.js";
import { closeGame, loadGame } from "./game.js";
import { label, language, useLabels } from "./labels.js";
import { noteUnfinished, recall, remember } from "./memory.js";
import { objectionText } from "./rule-list.js";
import { closeDialogs, settle } from "./settle.js";
import { loadSetup, readForm } from "./setup.js";

let visits = 0; // counts changes of screen, so that a slow answer can't bring back an old one
let justDealt = null;
let languageChanges = 0;

const gameId = () => location.hash.replace(/^#(new\b\/?)?|\/+$/g, "");

function showScreen(name) {
  $("#lobby").hidden = $("#language").hidden = name !== "lobby";
  $("#game").hidden = $("#menu").hidden = name !== "game";
  scrollTo(0, 0);
  settle();
}

/** Fetch what the address names. A game that can't be opened gives the set-up sheet, and the reason. */
async function load() {
  if (!location.hash) history.replaceState(null, "", `#${recall("game") ?? "new"}`);
  const id = gameId();
  if (/^#new\b/.test(location.hash)) return { screen: "lobby", draw: await loadSetup(id) };
  try {
    return { screen: "game", draw: await loadGame(id, { showDeal: id === justDealt }) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const reason = error.status === 404 ? label("error.no-such-game") : error.message;
    return { screen: "lobby", draw: await loadSetup(null), reason };
  }
}

/** Show the screen that the address names. */
async function visit() {
  const thisVisit = ++visits;
  closeGame();
  hideBanner();
  try {
    const { screen, draw, reason } = await load();
    if (thisVisit !== visits) return;
    justDealt = null;
    showScreen(screen);
    draw();
    if (reason) notify(reason);
  } catch (error) {
    if (thisVisit === visits) report(error, visit, visit);
  }
}

async function deal() {
  if ($("#deal").ariaDisabled === "true") return;
  $("#deal").ariaDisabled = true;
  try {
    const { id } = await post("games", readForm());
    noteUnfinished(id);
    justDealt = id;
    location.hash = id;
  } catch (error) {
    $("#deal").ariaDisabled = false;
    if (error.isFinal) error.message = html("p", {}, ...objectionText(error)).textContent;
    report(error, deal);
  }
}

async function setLanguage(code) {
  const thisChange = ++languageChanges;
  const labels = await fetchJson(`labels/${code}.json`);
  if (thisChange !== languageChanges) return;
  useLabels(code, labels);
  $$(".language").forEach((select) => (select.value = code));
}

/** The menu stays open, since an arrow key changes the language at each step through the list. */
async function changeLanguage(code) {
  try {
    await setLanguage(code);
  } catch (error) {
    const again = () => changeLanguage(code);
    return report(error, again, again);
  }
  remember("language", language);
  await visit();
  if (!$("#lobby").hidden) $("#language").focus();
}

async function start() {
  try {
    const languages = await get("languages");
    const options = () =>
      Object.entries(languages).map(([code, name]) => html("option", { value: code, lang: code }, name));
    $$(".language").forEach((select) => select.replaceChildren(...options()));
    const preferred = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
    await setLanguage(preferred.find((code) => code in languages) ?? "en");
  } catch (error) {
    return report(error, start, start);
  }
  addEventListener("hashchange", () => {
    closeDialogs();
    visit();
  });
  visit();
}

function newGame() {
  location.hash = `new/${gameId()}`;
}

$("#new-game").addEventListener("click", newGame);
$("#again").addEventListener("click", newGame);
$("#setup").addEventListener("submit", (event) => {
  event.preventDefault();
  deal();
});
$$(".language").forEach((select) => select.addEventListener("change", () => changeLanguage(select.value)));
start();
