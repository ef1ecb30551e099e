// Building elements. Strings become text nodes, so a name can never become markup.

export const $ = (selector) => document.querySelector(selector);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Replace an element's children, and keep the focus on the child with the same data-key. */
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children);
  children.find((child) => key && child.dataset.key === key)?.focus({ preventScroll: true });
}
