// The presets and house rules on the set-up sheet. All of them come from the server's catalog.
import { $, $$, html } from "./dom.js";
import { hasLabel, label, language, listed } from "./labels.js";
import { namesIn, optionInput, optionValue, shownName, typingHelp, useCardNames } from "./options.js";

const FIRST_SHEET = ["lucky-fish", "pairs", "ask-everyone"];

const COURT_CARDS = ["A", "J", "Q", "K", "Joker"];

let catalog = null;
let setAside = []; // the player's own deck, while a preset has put another in its place

const rowOf = (name) => $$(".rule").find((row) => row.dataset.name === name);

const switchOf = (name) => rowOf(name).querySelector('[role="switch"]');

/** The label for a part of an entry: the page's for a built-in, and a plugin's own if it has any. */
function wordsFor(entry, key, otherwise) {
  if (entry?.origin === "built-in") return hasLabel(key) ? label(key) : otherwise;
  return catalog.labels[key] ?? otherwise;
}

const tidied = (name) => name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, " ");

const ruleNamed = (name) => catalog.house_rules.find((each) => each.name === name);

const partsOf = (name) => catalog.presets.find((preset) => preset.name === name).parts;

export const titleOf = (kind, entry) => wordsFor(entry, `${kind}.${entry.name}`, tidied(entry.name));

const ruleTitle = (name) => titleOf("rule", ruleNamed(name) ?? { name });

const optionTitle = (rule, option) =>
  wordsFor(rule, `option.${rule.name}.${option.name}`, option.help || tidied(option.name));

/** A radio button or a switch, with a name and a line about it. */
export function entryLabel(kind, entry, input) {
  const about = wordsFor(entry, `${kind}.${entry.name}.about`, entry.description);
  const words = html("span", {}, html("b", {}, titleOf(kind, entry)), " ", html("span", {}, about));
  return html("label", { class: "entry" }, html("input", { ...input, value: entry.name }), words);
}

function optionRow(rule, option, value) {
  return html("label", {}, html("span", {}, optionTitle(rule, option)), optionInput(option, value), typingHelp(option));
}

function ruleRow(rule) {
  return html(
    "div",
    { class: "rule", "data-name": rule.name },
    entryLabel("rule", rule, {
      type: "checkbox",
      role: "switch",
      name: "on",
      "aria-describedby": `conflict-${rule.name}`,
    }),
    html("p", { class: "conflict", id: `conflict-${rule.name}` }),
    html("div", { class: "options" }),
  );
}

export function drawRuleList(lobby, form) {
  catalog = lobby;
  setAside = form.setAside ?? [];
  useCardNames(lobby.card_names);
  const rules = new Map(lobby.house_rules.map((rule) => [rule.name, rule]));
  const others = [...rules.values()].filter((rule) => !FIRST_SHEET.includes(rule.name));
  $("#switches").replaceChildren(...FIRST_SHEET.map((name) => ruleRow(rules.get(name))));
  $("#other-rules").replaceChildren(...others.map(ruleRow));
  $("#presets").replaceChildren(
    ...lobby.presets.map((preset) => entryLabel("preset", preset, { type: "radio", name: "preset" })),
  );
  writeRules(form.house_rules ?? partsOf(form.preset));
}

/** A rule's options, in the catalog's order, with the default for each that isn't given. */
const allOptions = (rule, given = {}) =>
  Object.fromEntries(rule.options.map(({ name, default: usual }) => [name, name in given ? given[name] : usual]));

/** Fill in these house rules, each a name and its options, and switch on those without `isOff`. Clear the others. */
function writeRules(chosen) {
  for (const rule of catalog.house_rules) {
    const given = chosen.find(({ name }) => name === rule.name);
    const values = allOptions(rule, given?.options);
    const box = rowOf(rule.name).querySelector(".options");
    switchOf(rule.name).checked = Boolean(given) && !given.isOff;
    box.replaceChildren(...rule.options.map((option) => optionRow(rule, option, values[option.name])));
  }
}

/** Whether a rule has a list, such as a deck, that is neither its default nor a preset's. */
function hasTypedList({ name, options }) {
  const parts = catalog.presets.flatMap((preset) => preset.parts).filter((part) => part.name === name);
  const offered = [{}, ...parts.map((part) => part.options)].map((each) => allOptions(ruleNamed(name), each));
  const isOffered = (key) => offered.some((each) => JSON.stringify(each[key]) === JSON.stringify(options[key]));
  return Object.keys(options).some((key) => Array.isArray(options[key]) && !isOffered(key));
}

/** Set the switches as a preset has them. A typed deck stays, or comes back after a preset with its own. */
export function writePreset(name) {
  const parts = partsOf(name);
  const now = readEveryRule().filter(hasTypedList);
  const typed = [...now, ...setAside.filter((rule) => !now.some((other) => other.name === rule.name))];
  setAside = typed.filter((rule) => parts.some((part) => part.name === rule.name));
  writeRules([...parts, ...typed]);
}

function readRule({ name, options }, ranks) {
  const inputs = rowOf(name).querySelectorAll("[data-option]");
  const values = options.map((option, index) => [option.name, optionValue(option, inputs[index], ranks)]);
  return { name, options: Object.fromEntries(values), ...(!switchOf(name).checked && { isOff: true }) };
}

const isOn = (rule) => !rule.isOff;

const listsOf = (chosen) => chosen.flatMap((rule) => Object.values(rule.options)).filter(Array.isArray);

function readEveryRule() {
  const decks = catalog.house_rules.filter((rule) => rule.options.some((option) => namesIn(option.default).length));
  const ranks = listsOf(decks.map((rule) => readRule(rule)).filter(isOn)).flatMap(namesIn);
  return catalog.house_rules.map((rule) => readRule(rule, ranks.length ? ranks : COURT_CARDS));
}

export const readRules = () => readEveryRule().filter(isOn);

/** All that was chosen or typed, in use or not. */
export const draftRules = () => ({ house_rules: readEveryRule(), setAside });

function asText(chosen) {
  const inFull = catalog.house_rules.map((rule) => {
    const given = chosen.find(({ name }) => name === rule.name);
    return given && allOptions(rule, given.options);
  });
  return JSON.stringify(inFull);
}

/** The presets that equal some rules, or else those that do but for a typed deck. */
function presetsLike(chosen) {
  const equals = (rules) => catalog.presets.filter((preset) => asText(preset.parts) === asText(rules));
  return equals(chosen).length ? equals(chosen) : equals(chosen.filter((rule) => !hasTypedList(rule)));
}

/** Tick a preset that is like the rules now chosen, if there is one. */
export function markPreset() {
  const names = presetsLike(readRules()).map((preset) => preset.name);
  if (names.includes($('[name="preset"]:checked')?.value)) return;
  for (const radio of $$('[name="preset"]')) radio.checked = radio.value === names[0];
}

const isAmong = (rules, rule) => rules.some((other) => asText([other]) === asText([rule]));

/** The presets that some rules may have begun as, since they share a rule's options. The closest comes first. */
function presetsBehind(chosen) {
  const likeness = ({ parts }) => parts.reduce((sum, part) => sum + (isAmong(chosen, part) ? 1 : -1), 0);
  const sharesOptions = ({ parts }) => parts.some((part) => Object.keys(part.options).length && isAmong(chosen, part));
  return catalog.presets.filter(sharesOptions).sort((a, b) => likeness(b) - likeness(a));
}

/** Name some rules as they were chosen: by a preset if they have one, and what was changed in it. */
export function rulesTitle(chosen) {
  if (!chosen.every(({ name }) => ruleNamed(name))) return chosen.map(({ name }) => ruleTitle(name)).join(", ");
  const [preset] = [...presetsLike(chosen), ...presetsBehind(chosen)];
  const parts = preset?.parts ?? [];
  const added = chosen.filter((rule) => !isAmong(parts, rule)).map(({ name }) => ruleTitle(name));
  const dropped = parts.filter(({ name }) => !chosen.some((rule) => rule.name === name));
  const without = dropped.map(({ name }) => label("without", { rule: ruleTitle(name) }));
  return [...(preset ? [titleOf("preset", preset)] : []), ...added, ...without].join(", ");
}

/** Name the rules that clash, and say why. A reason may name a card as the library does, and not as the sheet. */
function conflictText(key, { rules, text, details }) {
  const list = listsOf([...readRules(), ...readEveryRule()]).find((each) => namesIn(each).includes(details?.name));
  const reason = list ? text.replace(details.name, () => shownName(details.name, list)) : text;
  return rules?.length ? [label(key, { rules: listed(rules.map(ruleTitle)) }), " ", html("small", {}, reason)] : [reason];
}

/** Say why the server refused the sheet's settings. */
export function objectionText({ status, message, cause }) {
  if (status === 413) return [message];
  const { rule, option } = cause.details ?? {};
  const english = language === "en" ? ` ${cause.english.replace(/^rules\S+ can't be used. /, "")}` : "";
  if (!cause.reason) return [label("bad-settings") + english];
  const asked = ruleNamed(rule)?.options.find((each) => each.name === option);
  if (asked) return [html("b", {}, optionTitle(ruleNamed(rule), asked)), " ", message];
  return conflictText("conflict.between", { ...cause, text: message });
}

/** Say under each rule what it would clash with. */
export function drawConflicts(lobby) {
  for (const { name, conflict } of lobby.house_rules) {
    const parts = conflict ? conflictText("conflict.with", conflict) : [];
    rowOf(name)
      .querySelector(".conflict")
      .replaceChildren(...parts);
  }
}
