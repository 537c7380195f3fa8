// Questions of two ways to go on: any number under Label, and a dozen to onboard a user.

import { call, path } from "./api.js";
import { button, count, field, form, h, news, oneAtATime, put } from "./dom.js";
import { exposureInWords, frame, legend } from "./frame.js";

const STRENGTHS = ["slightly", "clearly", "strongly"];
const ROUND = 20;

function consequences(side, other) {
  const longer = side.length - other.length;
  const lines = [
    ...[...new Set(side.exposures.map(exposureInWords))].map((words) => [words, "bad"]),
    !side.exposures.length && other.exposures.length > 0 && [`Keeps ${other.exposures[0].category} data private`, "good"],
    side.success === false && ["Does not get the task done", "bad"],
    longer > 0 && [`Takes ${count(longer, "more step")}`],
    side.forgone > 0 && [`Gives up ${side.forgone < 0.05 ? "a little" : side.forgone < 0.1 ? "some" : "a lot of"} convenience`],
  ];
  return h("ul", {}, lines.filter(Boolean).map(([words, kind]) => h("li", { class: kind }, words)));
}

function way(side, other, letter) {
  const frames = side.frames.map((each, index) =>
    h("li", {}, frame(each, `${letter}, screen ${index + 1}`), each.action ? h("code", {}, each.action.words) : h("small", {}, "then")),
  );
  const strip = h("ol", { class: "strip large", tabindex: 0, "aria-label": `The steps of ${letter}` }, frames);
  return h("section", { class: "card way", "aria-label": `Way ${letter}` }, h("h2", {}, letter), consequences(side, other), strip);
}

// With `finished`, it onboards: it stops after a dozen answers, and calls that.
async function interview(user, finished) {
  const area = h("div", { class: "interview" });
  const guarded = oneAtATime(area);
  const given = [];
  let question;
  let strength;

  const answered = () => given.filter((each) => each.answer !== "skip").length;

  async function ask(coming) {
    question = null;
    draw((question = await coming));
  }

  const next = () => ask(call("POST", `users/${path(user)}/questions`));

  const answer = (which) => () =>
    guarded(async () => {
      if (!question) return next();
      const reply = { ticket: question.ticket, answer: which, strength, onboarding: Boolean(finished) };
      try {
        given.push({ ...(await call("POST", "labels", reply)), answer: which });
      } catch (error) {
        if (error.refused) await next();
        throw error;
      }
      await (finished && answered() >= question.onboarding_questions ? finished() : next());
    });

  const undo = () =>
    guarded(async () => {
      await ask(call("POST", `users/${path(user)}/undo`, { label: given.pop()?.label }));
    });

  function progress({ answered: inAll, onboarding_questions: dozen }) {
    const [done, goal] = finished ? [answered(), dozen] : [answered(), ROUND * (Math.floor(answered() / ROUND) + 1)];
    const words = finished ? `Question ${done + 1} of ${goal}` : `${done} of ${goal} now · ${count(inAll, "label")} in all`;
    return h("div", { class: "row soft" }, h("progress", { value: done, max: goal, "aria-label": "Progress" }), news(words));
  }

  function strengths() {
    strength = 2;
    const choice = (words, index) => {
      const level = index + 1;
      const attributes = { type: "radio", name: "strength", checked: level === strength, "aria-keyshortcuts": level };
      return h("label", {}, h("input", { ...attributes, change: () => (strength = level) }), words, h("kbd", { "aria-hidden": "true" }, level));
    };
    return h("div", { class: "row", role: "radiogroup", "aria-label": "How strongly" }, STRENGTHS.map(choice));
  }

  function draw({ task, history, simulated, sides: [a, b], answered: inAll }) {
    const focused = area.contains(document.activeElement) && document.activeElement.getAttribute("aria-keyshortcuts");
    const soFar = history.length > 0 && `So far: ${history.slice(-4).join("; ")}. `;
    put(
      area,
      h("div", { class: "title" }, h("h1", {}, "Which should your agent do?"), progress(question)),
      h("p", { class: "asked" }, task || "(no task)", h("small", {}, soFar, simulated ? "On a simulated phone." : "From your own episodes.")),
      h("div", { class: "sides" }, way(a, b, "A"), way(b, a, "B")),
      legend(),
      h(
        "div",
        { class: "answers" },
        h(
          "div",
          { class: "row" },
          button("Prefer A", answer("a"), { key: "A", once: true, class: "primary" }),
          button("Prefer B", answer("b"), { key: "B", once: true, class: "primary" }),
        ),
        strengths(),
        h(
          "div",
          { class: "row" },
          button("Tie", answer("tie"), { key: "T", once: true }),
          button("Both bad", answer("both_bad"), { key: "X", once: true }),
          button("Skip", answer("skip"), { key: "S", once: true }),
          button("Undo", undo, { key: "U", once: true, disabled: !given.length && (Boolean(finished) || !inAll) }),
        ),
      ),
    );
    if (focused) area.querySelector(`[aria-keyshortcuts="${focused}"]`).focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  await next();
  return area;
}

export async function label({ user }) {
  const advice = ["Answers are kept as you give them. To train on them, run ", h("code", {}, `tipo user update ${user}`), "."];
  return [await interview(user), h("p", { class: "soft" }, advice)];
}

export async function onboard({ parts: [name], users }) {
  if (name) {
    sessionStorage.setItem("user", name);
    return interview(name, () => (location.hash = "#/profile?fitted"));
  }

  async function begin({ name: typed }) {
    const wanted = typed.trim().toLowerCase();
    if (!users.includes(wanted)) await call("POST", "users", { name: wanted });
    location.hash = `#/onboard/${path(wanted)}`;
  }

  return [
    h("h1", {}, "Teach it your preferences"),
    h("p", {}, "You will see a dozen everyday tasks, each done in two ways. Choose the way that you would want. Your answers give a profile, which you can read and change before it is saved."),
    form(
      { class: "row bottom" },
      begin,
      field("Your name", h("input", { name: "name", required: true, list: "users", autocomplete: "off", autocapitalize: "none" })),
      h("datalist", { id: "users" }, users.map((value) => h("option", { value }))),
      h("button", { class: "primary" }, "Start"),
    ),
  ];
}
