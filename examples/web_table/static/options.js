// Inputs for a house rule's options, made from the catalog's description of each.
// A list is typed with commas between its items, and a list of lists with one on each line.
import { html } from "./dom.js";
import { label, listed } from "./labels.js";

const startingValues = new WeakMap(); // by input, since a value may not survive being made text

const itemSchema = (schema, index) => schema.prefixItems?.[index] ?? schema.items ?? {};

const alternatives = (schema) => schema.anyOf ?? [schema];

const listSchema = (schema) => alternatives(schema).find((each) => each.type === "array");

const isListOfLists = (schema) => Boolean(listSchema(schema) && listSchema(itemSchema(listSchema(schema), 0)));

function toText(value) {
  if (!Array.isArray(value)) return String(value ?? "");
  return value.map(toText).join(value.some(Array.isArray) ? "\n" : ", ");
}

/** Read what was typed. Text that doesn't fit stays text, and the server says what is wrong with it. */
function fromText(text, schema) {
  const list = listSchema(schema);
  if (list) {
    const items = text.split(isListOfLists(schema) ? "\n" : ",").filter((item) => item.trim());
    return items.map((item, index) => fromText(item.trim(), itemSchema(list, index)));
  }
  const isNumber = text !== "" && Number.isFinite(Number(text));
  return isNumber && schema.type !== "string" ? Number(text) : text;
}

function choicesOf(option) {
  if (option.type === "boolean") return [true, false];
  return option.type === "choice" ? option.choices : null;
}

export function optionInput(option, value) {
  const choices = choicesOf(option);
  let input;
  if (choices) input = html("select", {}, ...choices.map((choice) => html("option", {}, toText(choice))));
  else if (option.type === "array") input = html("textarea", { rows: isListOfLists(option.schema) ? 4 : 2 });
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
  return html("small", {}, words.length ? label("typing.or", { words: listed(words.map(String), "disjunction") }) : "");
}

/** Return the value in an option's input. An empty one means none if that is allowed, or else the default. */
export function optionValue(option, input) {
  const text = input.value.trim();
  if (text === toText(startingValues.get(input))) return startingValues.get(input);
  const choices = choicesOf(option);
  if (choices) return choices[input.selectedIndex];
  if (text) return fromText(text, option.schema);
  return option.choices?.includes(null) ? null : option.default;
}
