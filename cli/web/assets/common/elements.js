// Build elements. A string always becomes a text node, so no text is ever read as HTML.

export const byId = (id) => document.getElementById(id);
export const pageData = JSON.parse(byId("page-data").textContent);

// html("p.soft.small", "text", child), with an optional object of attributes among the contents.
export function html(selector, ...contents) {
  return build(selector, (tag) => document.createElement(tag), contents);
}

export function svg(selector, ...contents) {
  return build(selector, (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), contents);
}

function build(selector, create, contents) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  if (classes.length) element.classList.add(...classes);
  return fill(element, contents);
}

// Replaces the element's children. False, null and "" are left out, so `condition && child` works.
export function fill(element, ...contents) {
  element.replaceChildren();
  for (const content of contents.flat(Infinity).filter(Boolean)) {
    if (typeof content === "string" || content instanceof Node) element.append(content);
    else for (const [name, value] of Object.entries(content)) element.setAttribute(name, value);
  }
  return element;
}

export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

export const card = (title, ...contents) => html("section.card", html("h2", title), contents);
export const folded = (title, ...contents) => html("details", html("summary", title), contents);

// An empty message hides its place.
export function showMessage(place, ...contents) {
  fill(place, contents).hidden = !place.hasChildNodes();
}
