// Building and updating elements. Strings become text nodes, so a name can never become markup.

export const $ = (selector) => document.querySelector(selector);

export const $$ = (selector) => [...document.querySelectorAll(selector)];

/** An attribute whose name starts with `--` is a CSS variable. One that is undefined is left out. */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";

/** Move the focus. The page scrolls after it for a keyboard, but never under a finger. */
export function focus(element) {
  element.focus({ preventScroll: true });
  if (element.matches(":focus-visible")) element.scrollIntoView({ block: "nearest" });
}

function update(element, model) {
  for (const { name, value } of model.attributes) {
    if (name === "style") element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  if (!element.isEqualNode(model)) element.replaceChildren(...model.childNodes);
}

/**
 * Make a parent's children like these, matching them by data-key. A child that stays is updated
 * in place, so it keeps the focus and any tap in progress.
 */
export function refill(parent, models) {
  const keys = new Set(models.map((model) => model.dataset.key));
  const gone = [...parent.children].filter((child) => !keys.has(child.dataset.key));
  if (gone.includes(document.activeElement)) focus($("#prompt"));
  gone.forEach((child) => child.remove());

  const staying = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  models.forEach((model, index) => {
    const child = staying.get(model.dataset.key) ?? model;
    if (child !== model) update(child, model);
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}
