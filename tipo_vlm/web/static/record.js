// Demonstrate a task on the screen in the page, or watch the agent and correct it.

import { call, path } from "./api.js";
import { badge, button, complain, field, form, h, news, oneAtATime, put, select } from "./dom.js";
import { frame } from "./frame.js";
import { touchable } from "./touch.js";

const SIMULATOR = ["sim", "the simulator"];

async function setUp({ user, users, query }, start) {
  const named = query.get("device") ?? "sim";
  const owners = [...users, ["shared", "everyone: the reference learns from it"]];
  const device = select("device", named === "sim" ? [SIMULATOR] : [SIMULATOR, named], named);
  const templates = await call("GET", "recording/templates");

  async function findPhones() {
    const phones = Object.entries(await call("GET", "recording/phones"));
    put(device, [...select("", [SIMULATOR, ...phones.map(([serial, state]) => [serial, `${serial} (${state})`])], phones[0]?.[0]).options]);
    complain(phones.length ? "" : "adb lists no phone. Plug one in with USB debugging on.");
  }

  function begin(wanted) {
    if (users.includes(wanted.owner)) sessionStorage.setItem("user", wanted.owner);
    return start({ ...wanted, watch: wanted.watch === "agent" });
  }

  // Neither sharing nor someone else's name is ever the default.
  const owner = select("owner", user ? owners : [["", "choose"], ...owners], query.get("owner") ?? user);
  owner.required = true;
  return [
    h("h1", {}, "Record"),
    h("p", {}, "Show how you do a task, or watch your agent and correct it. Nothing happens on the phone but at your click."),
    form(
      { class: "card set-up" },
      begin,
      field("Task", h("input", { name: "task", required: true, list: "templates", value: query.get("task"), autocomplete: "off", placeholder: "Where does Ann Lee work?" })),
      h("datalist", { id: "templates" }, templates.map((value) => h("option", { value }))),
      field("Who acts", select("watch", [["person", "I do: a demonstration"], ["agent", "my agent: I approve or correct each step"]])),
      field("Whose episode it is", owner),
      h("div", { class: "row bottom" }, field("Phone", device), button("Find phones", findPhones)),
      h("button", { class: "primary" }, "Start"),
    ),
  ];
}

function proposal({ frame: { action }, risk }, move) {
  return h(
    "section",
    { class: "card proposal" },
    h("p", {}, "The agent would ", h("code", {}, action.words), risk && h("small", { class: "bad" }, `This may ${risk}.`)),
    button("Go ahead", () => move(), { class: "primary", once: true, autofocus: !risk, disabled: action.type === "invalid" }),
    h("small", {}, "To correct it, do the right thing instead."),
  );
}

// None has a key of its own: letters that someone means for a field would drive the phone.
function controls({ typing, password, frame: { width, height, action: proposed } }, move) {
  const does = (words, action) => button(words, () => move(action), { once: true });
  const swipe = (direction) => ({ type: "swipe", direction, x: width >> 1, y: height >> 1 });
  const typed = h("input", { name: "text", type: password ? "password" : "text", autocomplete: "off", autofocus: typing && !proposed });
  const answer = h("input", { name: "answer", autocomplete: "off" });
  return [
    form(
      { class: "row bottom" },
      ({ text }) => move({ type: "type", text }),
      field(password ? "Password, recorded as a placeholder" : "Text for the field", typed),
      h("button", {}, "Type"),
      does("Enter", { type: "key", key: "enter" }),
    ),
    h(
      "div",
      { class: "row" },
      does("Back", { type: "key", key: "back" }),
      does("Home", { type: "key", key: "home" }),
      does("Scroll down", swipe("up")),
      does("Scroll up", swipe("down")),
      does("Wait", { type: "wait" }),
      does("Mask", { type: "mask" }),
    ),
    form(
      { class: "row bottom" },
      () => move({ type: "finish", answer: answer.value }),
      field("Answer, if the task asks for one", answer),
      h("button", { class: "primary" }, "Finish"),
      button("Summarize", () => move({ type: "summarize", answer: answer.value })),
      does("Give up", { type: "give_up" }),
    ),
  ];
}

function stepsSoFar({ steps }) {
  const lines = steps.map((each) => h("li", {}, h("code", {}, each.words), " ", each.corrected && badge("corrected", "good")));
  return lines.length > 0 && [h("h2", {}, "Steps"), h("ol", { class: "steps" }, lines)];
}

export async function record(place) {
  const area = h("div");
  const guarded = oneAtATime(area);
  const request = (method, address, body) => guarded(async () => draw(await call(method, address, body)));

  async function draw(state) {
    if (!state) return put(area, await setUp(place, (wanted) => request("POST", "recording", wanted)));
    const move = (action) => request("POST", "recording/steps", { sight: state.sight, action });
    const end = (keep) => request("DELETE", `recording?sight=${state.sight}&keep=${keep}`);
    const discard = () => (!state.steps.length || confirm("Discard this recording?")) && end(false);
    const title = h("h1", { tabindex: -1 }, state.task);
    complain(state.problem ?? "");
    if (state.stored) {
      const link = h("a", { href: `#/episode/${path(state.owner, state.stored.id)}` }, "See the episode");
      const failed = state.stored.result === "failed" && "The task was not done, so its steps are not imitated. ";
      const another = button("Record another", () => end(true), { class: "primary" });
      put(area, title, h("p", {}, news(`Saved for ${state.owner}. `, failed), link), stepsSoFar(state), another);
    } else {
      const screen = state.frame && touchable(frame(state.frame, "The phone’s screen"), state.frame, state.controls, move);
      const panel = h(
        "div",
        { class: "panel" },
        state.frame?.action ? proposal(state, move) : h("p", { class: "soft" }, "Click to tap, hold to long-press, and drag to swipe."),
        state.frame && controls(state, move),
        h(
          "div",
          { class: "row" },
          button("Look again", () => request("POST", "recording/look")),
          state.watching && button("Stop and keep", () => end(true)),
          button("Discard", discard, { class: "danger" }),
        ),
        stepsSoFar(state),
      );
      put(area, title, h("div", { class: "recorder" }, screen, panel));
    }
    (area.querySelector("[autofocus]:enabled") ?? title).focus({ preventScroll: true });
  }

  await draw(await call("GET", "recording"));
  return area;
}
