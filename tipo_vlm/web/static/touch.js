// Turns clicks, holds, drags and keys on a frame into actions.

import { svg } from "./dom.js";
import { box } from "./frame.js";

const DRAG_PIXELS = 16;
const HOLD_MILLISECONDS = 600;

export function touchable(element, { width, height }, controls, act) {
  const overlay = element.querySelector("svg");
  let down;

  function pointAt({ clientX, clientY }) {
    const { left, top, width: across, height: tall } = overlay.getBoundingClientRect();
    const within = (share, size) => Math.min(size - 1, Math.max(0, Math.round(share * size)));
    return { x: within((clientX - left) / across, width), y: within((clientY - top) / tall, height) };
  }

  overlay.addEventListener("pointerdown", (event) => {
    down = event.button === 0 ? event : null;
    overlay.setPointerCapture(event.pointerId);
  });
  overlay.addEventListener("pointerup", (up) => {
    if (!down) return;
    const [dx, dy, point] = [up.clientX - down.clientX, up.clientY - down.clientY, pointAt(down)];
    const direction = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : dy > 0 ? "down" : "up";
    const type = up.timeStamp - down.timeStamp > HOLD_MILLISECONDS ? "long_press" : "tap";
    down = null;
    act(Math.hypot(dx, dy) > DRAG_PIXELS ? { type: "swipe", direction, ...point } : { type, ...point });
  });

  // So that the Tab key reaches all that the pointer does.
  for (const { label, role, bounds } of controls.filter((each) => each.role !== "text")) {
    const [left, top, right, bottom] = bounds;
    const centre = { x: (left + right) >> 1, y: (top + bottom) >> 1 };
    const keydown = (event) => {
      if (event.repeat || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      act({ type: event.shiftKey ? "long_press" : "tap", ...centre });
    };
    overlay.append(svg("rect", { class: "control", ...box(bounds), tabindex: 0, role: "button", "aria-label": label || role, keydown }));
  }
  element.classList.add("live");
  return element;
}
