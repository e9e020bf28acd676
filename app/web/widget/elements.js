// Builds elements. Strings become text nodes.

const ICONS = {
  chat: "M21 12a8 8 0 0 1-8 8H4l2-3a8 8 0 1 1 15-5z",
  close: "M6 6l12 12M18 6L6 18",
  erase: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  send: "M12 19V5M6 11l6-6 6 6",
  thumb: "M3 11h4v9H3zM7 11l4-8c2 0 3 1 2.5 3L13 9h6c1.5 0 2 1 1.8 2l-1.5 7c-.3 1.5-1 2-2.3 2H7",
};

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}
function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}
const button = (attributes, ...children) => element("button", { type: "button", ...attributes }, ...children);
const iconButton = (name, label, attributes) => button({ "aria-label": label, title: label, ...attributes }, icon(name));
const link = (href, text) => element("a", { href, target: "_blank", rel: "noopener noreferrer" }, text);
const isWebAddress = (url) => /^https?:\/\//i.test(url);
