// The presets and house rules on the set-up sheet. All of them come from the server's catalog.
import { $, $$, html } from "./dom.js";
import { hasLabel, label, listed } from "./labels.js";
import { optionInput, optionValue, typingHelp } from "./options.js";

const FIRST_SHEET = ["lucky-fish", "pairs", "ask-everyone"];

let catalog = null;

const rowOf = (name) => $$(".rule").find((row) => row.dataset.name === name);

const switchOf = (name) => rowOf(name).querySelector('[role="switch"]');

/** The page's label for a part of a built-in entry, if it has one. A plugin has only the catalog's words. */
const wordsFor = (entry, key, otherwise) => (entry?.origin === "built-in" && hasLabel(key) ? label(key) : otherwise);

const tidied = (name) => name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, " ");

function ruleTitle(name) {
  const rule = catalog.house_rules.find((each) => each.name === name);
  return wordsFor(rule, `rule.${name}`, tidied(name));
}

/** A radio button or a switch, with a name and a line about it. */
export function entryLabel(kind, entry, input) {
  const title = wordsFor(entry, `${kind}.${entry.name}`, tidied(entry.name));
  const about = wordsFor(entry, `${kind}.${entry.name}.about`, entry.description);
  const words = html("span", {}, html("b", {}, title), " ", html("span", {}, about));
  return html("label", { class: "entry" }, html("input", { ...input, value: entry.name }), words);
}

function optionRow(rule, option, value) {
  const help = wordsFor(rule, `option.${rule.name}.${option.name}`, option.help || tidied(option.name));
  return html("label", {}, html("span", {}, help), optionInput(option, value), typingHelp(option));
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

export function drawRuleList(lobby) {
  catalog = lobby;
  const rules = new Map(lobby.house_rules.map((rule) => [rule.name, rule]));
  const others = [...rules.values()].filter((rule) => !FIRST_SHEET.includes(rule.name));
  $("#switches").replaceChildren(...FIRST_SHEET.map((name) => ruleRow(rules.get(name))));
  $("#other-rules").replaceChildren(...others.map(ruleRow));
  $("#presets").replaceChildren(
    ...lobby.presets.map((preset) => entryLabel("preset", preset, { type: "radio", name: "preset" })),
  );
}

/** A rule's options, in the catalog's order, with the default for each that isn't given. */
const allOptions = (rule, given = {}) =>
  Object.fromEntries(rule.options.map(({ name, default: usual }) => [name, name in given ? given[name] : usual]));

/** Switch on exactly these house rules, each a name and its options. */
export function writeRules(chosen) {
  for (const rule of catalog.house_rules) {
    const given = chosen.find(({ name }) => name === rule.name);
    const values = allOptions(rule, given?.options);
    switchOf(rule.name).checked = Boolean(given);
    const rows = rule.options.map((option) => optionRow(rule, option, values[option.name]));
    rowOf(rule.name)
      .querySelector(".options")
      .replaceChildren(...rows);
  }
}

export function writePreset(name) {
  writeRules(catalog.presets.find((preset) => preset.name === name).parts);
}

export function readRules() {
  return catalog.house_rules
    .filter((rule) => switchOf(rule.name).checked)
    .map(({ name, options }) => {
      const inputs = rowOf(name).querySelectorAll("[data-option]");
      const values = options.map((option, index) => [option.name, optionValue(option, inputs[index])]);
      return { name, options: Object.fromEntries(values) };
    });
}

function asText(chosen) {
  const inFull = catalog.house_rules.map((rule) => {
    const given = chosen.find(({ name }) => name === rule.name);
    return given && allOptions(rule, given.options);
  });
  return JSON.stringify(inFull);
}

/** Tick a preset that equals the rules now chosen, if there is one. */
export function markPreset() {
  const chosen = asText(readRules());
  const equals = catalog.presets.filter((preset) => asText(preset.parts) === chosen).map((preset) => preset.name);
  if (equals.includes($('[name="preset"]:checked')?.value)) return;
  for (const radio of $$('[name="preset"]')) radio.checked = radio.value === equals[0];
}

/** Say which rules clash, if that is known, and then the library's reason, which is in English. */
export function explanation(key, names, reason) {
  if (!names?.length) return [html("span", { lang: "en" }, reason)];
  return [label(key, { rules: listed(names.map(ruleTitle)) }), " ", html("small", { lang: "en" }, reason)];
}

/** Say under each rule what it would clash with. */
export function drawConflicts(lobby) {
  for (const { name, conflict } of lobby.house_rules) {
    const parts = conflict ? explanation("conflict.with", conflict.rules, conflict.message) : [];
    rowOf(name)
      .querySelector(".conflict")
      .replaceChildren(...parts);
  }
}
