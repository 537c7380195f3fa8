// A profile in plain words, which follow its numbers as they are edited.

import { call, path } from "./api.js";
import { complain, form, h, news, put } from "./dom.js";

// A number, with a slider that runs over powers of ten. Its left end is zero.
function dial(name, words, value, least, most) {
  const [min, max] = [Math.log10(least), Math.log10(most)];
  const placeOf = (number) => Math.max(min, Math.log10(number));
  const number = h("input", { name, type: "number", min: 0, step: "any", value, required: true, "aria-label": words });
  const slider = h("input", { type: "range", min, max, step: 0.05, value: placeOf(value), "aria-label": `${words}, slider` });
  number.addEventListener("input", () => (slider.value = placeOf(number.valueAsNumber || 0)));
  slider.addEventListener("input", () => {
    number.value = slider.valueAsNumber <= min ? 0 : Number((10 ** slider.valueAsNumber).toPrecision(2));
    slider.ariaValueText = number.value;
  });
  return h("div", { class: "dial" }, slider, number);
}

function habits({ will, will_not: willNot }) {
  const gist = !will.length ? "Convenience comes first." : willNot.length ? "Guarded where that is cheap." : "Always guarded.";
  const list = (title, lines, kind) => lines.length > 0 && [h("small", {}, title), h("ul", { class: kind }, lines.map((each) => h("li", {}, each)))];
  return [h("p", {}, h("strong", {}, gist)), list("Your agent will", will, "will"), list("It will not bother to", willNot, "soft")];
}

export async function profile({ user, query }) {
  const address = `users/${path(user)}/profile`;
  const fitted = query.has("fitted") && (await call("GET", `${address}?fitted=true`).catch((error) => complain(error.message)));
  const shown = fitted || (await call("GET", address));
  const words = shown.categories.map((each) => h("div", {}, habits(each)));
  const status = h("span", {}, fitted && news("Fitted to your answers, and not saved yet."));
  let latest = 0;

  function edited() {
    const { lambda, ...weights } = Object.fromEntries([...new FormData(editor)].map(([name, value]) => [name, Number(value)]));
    return { lambda, weights };
  }

  async function preview() {
    put(status, news("Not saved yet."));
    const mine = ++latest;
    if (!editor.checkValidity()) return;
    const { categories } = await call("POST", "habits", edited());
    if (mine === latest) categories.forEach((each, index) => put(words[index], habits(each)));
  }

  async function save() {
    await call("PUT", address, edited());
    complain("");
    history.replaceState(null, "", "#/profile");
    put(status, news("Saved. To train on it, run ", h("code", {}, `tipo user update ${user}`), "."));
  }

  const card = ({ category, weight }, index) =>
    h("section", { class: "card" }, h("h2", { class: "category" }, category), dial(category, `Weight of ${category}`, weight, 0.01, 100), words[index]);
  const editor = form(
    { input: preview },
    save,
    h(
      "section",
      { class: "card overall" },
      h("h2", {}, "How much privacy matters overall (λ)"),
      dial("lambda", "λ", shown.lambda, 0.001, 1),
      h("small", {}, "0.01 puts convenience first, 0.1 is balanced, and 0.5 puts privacy first. Each weight below multiplies it."),
    ),
    h("div", { class: "categories" }, shown.categories.map(card)),
    h("div", { class: "answers" }, h("button", { class: "primary" }, "Save profile"), status),
  );
  const refit = !fitted && h("a", { href: "#/profile?fitted" }, "Fit it to my answers");
  return [h("div", { class: "title" }, h("h1", {}, `${user}’s profile`), refit), editor];
}
