// The page's building blocks. A string always becomes a text node, so a name is never markup.
import { whole } from "./text.js";

// `selector` is a tag with any classes, as in "p.note".
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.flat(Number.POSITIVE_INFINITY).filter(Boolean));
  return node;
}

// Isolated, so that a name written from right to left cannot turn a sentence or an arrow round.
export function columnName(name) {
  return element("bdi.name", name);
}

export function nameList(names) {
  return names.map((name, k) => [k > 0 && ", ", columnName(name)]);
}

// As the end of a sentence.
export function firstFew(items, count = 6) {
  const rest = items.length > count && `; and ${whole(items.length - count)} more`;
  return [items.slice(0, count).map((item, k) => [k > 0 && "; ", item]), rest, "."];
}

export function nameChoice(names) {
  const sorted = [...names].sort(new Intl.Collator("en", { numeric: true }).compare);
  return element(
    "select",
    sorted.map((name) => new Option(name, name)),
  );
}

export function note(...children) {
  return element("p.note", children);
}

export function button(onClick, ...children) {
  const node = element("button", children);
  node.addEventListener("click", onClick);
  return node;
}

export function bullets(items) {
  return element(
    "ul",
    items.map((item) => element("li", item)),
  );
}

// `rows` are a term and its value each.
export function facts(rows) {
  return element(
    "dl",
    rows.map(([term, value]) => [element("dt", term), element("dd", value)]),
  );
}

export function picture(width, height, label) {
  return d3
    .create("svg")
    .attr("viewBox", [0, 0, width, height])
    .attr("role", "img")
    .attr("aria-label", label);
}

// Fills `list` with the first items, and returns a button for the rest, if there are more.
export function fillBriefly(list, items, draw, { first, printsAll = false }) {
  list.append(...items.slice(0, first).map(draw));
  if (items.length <= first) return null;
  const showAll = () => {
    list.append(...items.slice(list.children.length).map(draw));
    more.remove();
  };
  const onClick = () => {
    showAll();
    list.children[first].tabIndex = -1;
    list.children[first].focus({ preventScroll: true });
  };
  const shown = `${whole(first)} of ${whole(items.length)} shown`;
  const more = element("p.more", shown, button(onClick, "Show all"));
  if (printsAll) addEventListener("beforeprint", showAll);
  return more;
}

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, size) {
  ruler.font = `${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

// A figure that takes keys, and the panel that tells of what is picked in it. Beside a wide figure
// there is no room, so there the panel stays at the foot of the window.
export function explorer({ figure, label, onKey, panel, isWide }) {
  const frame = element("div.frame", figure);
  d3.select(frame)
    .attr("tabindex", 0)
    .attr("role", "application")
    .attr("aria-label", label)
    .on("keydown", () => {
      const { key, altKey, ctrlKey, metaKey } = d3.event;
      if (altKey || ctrlKey || metaKey || !onKey(key)) return;
      d3.event.preventDefault();
      frame.querySelector(".picked").scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  return element(isWide ? "div.explorer.wide" : "div.explorer", frame, panel);
}

export function legend(entries) {
  return element(
    "ul.legend",
    entries.map((entry) => element("li", entry)),
  );
}
