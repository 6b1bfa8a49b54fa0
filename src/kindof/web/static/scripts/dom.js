// Building the page. Strings only ever become text nodes, so markup in a user's data stays text.

function build(element, classes, attributes, children) {
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

const maker = (create) => (selector, ...rest) => {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  return build(create(tag), classes, attributes, rest);
};

/** h("a.quiet", {href}, "text", child): the attributes are optional, and falsy children are left out. */
export const h = maker((tag) => document.createElement(tag));
export const svg = maker((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const config = JSON.parse(document.getElementById("config").textContent);

export const address = (page, key) => `#/${page}/${encodeURIComponent(key)}`;

/** A word of the taxonomy's language, which may not be the interface's. */
export const word = (text) => h("bdi.word", { lang: config.lang }, text);

export const link = ({ id, label }) => h("a", { href: address("term", id) }, word(label));

export const section = (title, count, ...body) =>
  h("section", h("h2", title, count && h("span.count", count)), body);

export const joined = (items, separator) => items.map((item, index) => [index && separator(), item]);

/** Show a message at the foot of the window, and have screen readers say it. */
export function announce(...message) {
  fill(document.getElementById("status"), h("p", message));
}

/** Wrap an asynchronous function so that an answer overtaken by a later call never arrives. */
export function latest(load) {
  let calls = 0;
  return async (...args) => {
    const call = ++calls;
    const answer = await load(...args);
    return call === calls ? answer : new Promise(() => {});
  };
}
