// Inputs for a house rule's options, made from the catalog's description of each.
// A list is typed with commas or line breaks between its items, and a list of lists with one on each line.
import { html } from "./dom.js";
import { hasLabel, label, listed } from "./labels.js";

const startingValues = new WeakMap(); // by input, since a value may not survive being made text
let cardNames = new Map(); // for each rank and suit that the library knows, its names in this language

export function useCardNames(names) {
  cardNames = new Map(Object.entries(names));
}

export const namesIn = (value) => [value].flat(2).filter((item) => typeof item === "string");

/** A list of names is shown in the player's language if the library knows all of them, as in a game. */
const isTranslated = (value) => Array.isArray(value) && namesIn(value).every((name) => cardNames.has(name));

/** One of a list's names, as the sheet shows it. */
export const shownName = (name, list) => (isTranslated(list) ? cardNames.get(name)[0] : name);

const choiceText = (choice) => (hasLabel(`choice.${choice}`) ? label(`choice.${choice}`) : String(choice ?? ""));

const itemSchema = (schema, index) => schema.prefixItems?.[index] ?? schema.items ?? {};

const alternatives = (schema) => schema.anyOf ?? [schema];

const listSchema = (schema) => alternatives(schema).find((each) => each.type === "array");

const isListOfLists = (schema) => Boolean(listSchema(schema) && listSchema(itemSchema(listSchema(schema), 0)));

function toText(value, whole = value) {
  if (!Array.isArray(whole)) return choiceText(value);
  if (!Array.isArray(value)) return typeof value === "string" ? shownName(value, whole) : String(value ?? "");
  return value.map((item) => toText(item, whole)).join(value.some(Array.isArray) ? "\n" : ", ");
}

function separators(schema) {
  if (isListOfLists(schema)) return "\n";
  return listSchema(schema).prefixItems ? /[,=:]/ : /[,\n]/; // a name and its number, or any list
}

/** Read what was typed. Text that doesn't fit stays text, and the server says what is wrong with it. */
function fromText(text, schema) {
  const list = listSchema(schema);
  if (list) {
    const items = text.split(separators(schema)).filter((item) => item.trim());
    return items.map((item, index) => fromText(item.trim(), itemSchema(list, index)));
  }
  const isNumber = text !== "" && Number.isFinite(Number(text));
  return isNumber && schema.type !== "string" ? Number(text) : text;
}

/** Turn names in the player's language back into the library's, if all of them are among these. */
function untranslated(value, known) {
  const isCalled = (name, text) => cardNames.get(name)?.some((each) => each.toLowerCase() === text.toLowerCase());
  const meant = (text) => (known.includes(text) ? text : known.find((name) => isCalled(name, text)));
  const convert = (item) => (Array.isArray(item) ? item.map(convert) : typeof item === "string" ? meant(item) : item);
  return namesIn(value).every(meant) ? convert(value) : value;
}

function choicesOf(option) {
  if (option.type === "boolean") return [true, false];
  return option.type === "choice" ? option.choices : null;
}

export function optionInput(option, value) {
  const choices = choicesOf(option);
  let input;
  if (choices) input = html("select", {}, ...choices.map((choice) => html("option", {}, toText(choice))));
  else if (option.type === "array") input = html("textarea", { rows: isListOfLists(option.schema) ? 4 : 3 });
  else input = html("input", { autocomplete: "off" });
  input.dataset.option = option.name;
  input.value = toText(value);
  startingValues.set(input, value);
  return input;
}

/** A line on what may be typed, where that isn't obvious. */
export function typingHelp(option) {
  const words = choicesOf(option) ? [] : (option.choices ?? []).filter((choice) => choice !== null);
  if (option.type === "array")
    return html("small", {}, label(isListOfLists(option.schema) ? "typing.lines" : "typing.list"));
  return html("small", {}, words.length ? label("typing.or", { words: listed(words.map(choiceText), "disjunction") }) : "");
}

/**
 * Return the value in an option's input. An empty one means none if that is allowed, or else the default.
 * `ranks` are those that it may speak of, if it doesn't begin with names of its own.
 */
export function optionValue(option, input, ranks = []) {
  const text = input.value.trim();
  const start = startingValues.get(input);
  if (text === toText(start)) return start;
  const choices = choicesOf(option);
  if (choices) return choices[input.selectedIndex];
  if (!text) return option.choices?.includes(null) ? null : option.default;
  const word = option.choices?.find((choice) => choiceText(choice).toLowerCase() === text.toLowerCase());
  if (word !== undefined) return word;
  const value = fromText(text, option.schema);
  if (!Array.isArray(value)) return value;
  return untranslated(value, namesIn(option.default).length ? namesIn(start) : ranks);
}
