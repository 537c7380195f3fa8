// A screenshot, with its private elements and the action drawn over it.

import { h, svg } from "./dom.js";

const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

const EXPOSURES = {
  entered: (what) => `Opens a screen that shows ${what} data`,
  kept: (what) => `Keeps a picture of ${what} data`,
  touched: (what) => `Touches or copies ${what} data`,
  disclosed: (what) => `Gives out ${what} data`,
  granted: (what) => `Grants access to ${what} data`,
  trace: (what) => `Leaves a trace of ${what} data behind`,
};

export const exposureInWords = ({ kind, category }) => EXPOSURES[kind](category);

export const box = ([left, top, right, bottom]) => ({ x: left, y: top, width: right - left, height: bottom - top });

function drawnAction({ x, y, direction, target }, width) {
  if (x === undefined) return null;
  const [across, down] = DIRECTIONS[direction] ?? [];
  const reach = width / 3;
  return [
    target && svg("rect", { class: "target", ...box(target.bounds) }),
    direction && svg("line", { class: "target", x1: x, y1: y, x2: x + across * reach, y2: y + down * reach }),
    !target && svg("circle", { class: "touch", cx: x, cy: y, r: width / 26 }),
  ];
}

function drawnElement({ label, bounds }, width) {
  const { x, y, height } = box(bounds);
  return svg("text", { x: x + 8, y: y + height / 2, "font-size": width / 22 }, label);
}

export function frame({ width, height, image, elements, private: found, action }, name) {
  const overlay = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}` },
    elements.map((each) => drawnElement(each, width)),
    found.map(({ kind, category, bounds }) =>
      svg("rect", { class: "private", ...box(bounds) }, svg("title", {}, `${category}: ${kind.replaceAll("_", " ")}`)),
    ),
    action && drawnAction(action, width),
  );
  const picture = image && h("img", { src: image, alt: name, width, height, loading: "lazy", draggable: "false" });
  const element = h("div", { class: "frame" }, picture, overlay);
  element.style.aspectRatio = `${width} / ${height}`;
  return element;
}

export const legend = () =>
  h("p", { class: "legend soft" }, h("i", { class: "target" }), "the action", h("i", { class: "private" }), "private");
