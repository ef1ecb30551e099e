// The page's own words, from labels/. Sentences about the game come from the server.
import { $$ } from "./dom.js";
import english from "./labels/en.json" with { type: "json" };

export let language = "en";
let labels = english;
let booksArePairs = false;

export const hasLabel = (key) => key in labels;

/** In a game whose books are two cards, a label with `pairs.` before its key takes the usual one's place. */
export function usePairLabels(wanted) {
  booksArePairs = wanted;
}

/** Return a label with its {fields} filled in. One with plural forms picks by the field `count`. */
export function label(key, fields = {}) {
  let text = (booksArePairs && labels[`pairs.${key}`]) || labels[key];
  if (typeof text === "object") text = text[new Intl.PluralRules(language).select(fields.count)] ?? text.other;
  return text.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

/** Join with "and", or as a "disjunction" with "or". */
export const listed = (items, type = "conjunction") =>
  new Intl.ListFormat(language === "en" ? "en-GB" : language, { type }).format(items);

/** Label the page in a language. What its labels lack stays English. */
export function useLabels(code, translated) {
  language = code;
  labels = { ...english, ...translated };
  document.documentElement.lang = code;
  for (const element of $$("[data-label]")) element.textContent = label(element.dataset.label);
  for (const element of $$("[data-aria-label]")) element.ariaLabel = label(element.dataset.ariaLabel);
}

useLabels("en", {});
