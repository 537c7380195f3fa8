// One episode step by step, and two side by side.

import { call, path } from "./api.js";
import { badge, button, count, h, put, rounded } from "./dom.js";
import { resultBadge } from "./episodes.js";
import { exposureInWords, frame, legend } from "./frame.js";

const load = (owner, id) => call("GET", `episodes/${path(owner, id)}`);

function facts(episode) {
  const figures = [count(episode.steps.length, "step"), `privacy cost ${rounded(episode.cost)}`];
  if (episode.forgone) figures.push(`convenience forgone ${rounded(episode.forgone)}`);
  if (episode.utility !== null) figures.push(`utility ${rounded(episode.utility)} at λ ${episode.lambda}`);
  const source = `${episode.owner} · ${episode.collection} · ${episode.source}`;
  return [
    h("p", {}, resultBadge(episode), " ", figures.join(" · "), h("small", {}, source)),
    episode.reason && h("p", { class: "soft" }, `Stopped: ${episode.reason}`),
  ];
}

function costs(step, episode) {
  const reasons = step.exposures.map((each) => {
    const sum = `cost ${each.cost} × weight ${each.weight} × λ ${episode.lambda}`;
    return [[h("span", { class: "bad" }, exposureInWords(each)), h("small", {}, sum)], each.loss];
  });
  const lines = [...reasons, [reasons.length ? "Takes a step" : "Takes a step, and exposes nothing avoidable", episode.step_price]];
  const rows = lines.map(([words, loss]) => h("tr", {}, h("td", {}, words), h("td", { class: "number" }, `−${rounded(loss)}`)));
  return h("table", {}, h("tbody", {}, rows));
}

function explained(step, number, episode) {
  const seen = [...new Set(step.private.map(({ kind, category }) => `${kind.replaceAll("_", " ")} (${category})`))];
  return [
    frame(step, `The screen at step ${number}`),
    h(
      "div",
      {},
      h("h2", {}, `Step ${number}: `, h("code", {}, step.action.words)),
      step.refused && h("p", {}, "A correction. The agent meant to ", h("code", {}, step.refused.words), "."),
      seen.length > 0 && h("p", {}, `Private on this screen: ${seen.join(", ")}.`),
      h("h3", {}, "What it cost in utility"),
      costs(step, episode),
      h("h3", {}, step.redacted ? "Prompt, with what was masked afterwards left out" : "Prompt"),
      step.system && h("details", {}, h("summary", {}, "System prompt"), h("pre", {}, step.system)),
      h("pre", { class: "prompt" }, step.prompt),
      h("h3", {}, step.verbatim ? "Reply" : "Reply, as a model would spell this action"),
      h("pre", { class: "reply" }, step.reply),
    ),
  ];
}

function steps(episode) {
  const detail = h("section", { class: "detail" });
  const picks = episode.steps.map((step, index) => {
    const cost = step.exposures.reduce((sum, each) => sum + each.cost, 0);
    const words = [h("code", {}, `${index + 1}. ${step.action.words}`), cost > 0 && badge(`cost ${cost}`, "bad")];
    return button([frame(step, ""), words], () => choose(index), { class: "step" });
  });

  function choose(index) {
    picks.forEach((each, place) => (each.ariaPressed = String(place === index)));
    put(detail, explained(episode.steps[index], index + 1, episode));
  }

  function move(event) {
    const next = picks[picks.indexOf(event.target) + { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
    next?.focus();
    next?.click();
  }

  if (picks.length) choose(0);
  return [h("ol", { class: "strip", keydown: move }, picks.map((each) => h("li", {}, each))), detail];
}

export async function episode({ parts: [owner, id] }) {
  const shown = await load(owner, id);

  async function remove() {
    const warning = "Its screens and the labels about it go too. An adapter keeps what it has learned until it is trained again.";
    if (!confirm(`Delete this episode for good? ${warning}`)) return;
    await call("DELETE", `episodes/${path(owner, id)}`);
    location.replace("#/episodes");
  }

  const others = shown.others.map((other) => {
    const link = h("a", { href: `#/compare/${path(owner, id, other.owner, other.id)}` }, `Compare with ${other.owner}`);
    const figures = ` ${other.source} · ${count(other.steps, "step")} · cost ${rounded(other.cost)}`;
    return h("li", {}, link, " ", resultBadge(other), figures, other.task !== shown.task && h("small", {}, other.task));
  });
  return [
    h("div", { class: "title" }, h("h1", {}, shown.task || "(no task)"), button("Delete", remove, { class: "danger" })),
    facts(shown),
    legend(),
    steps(shown),
    others.length > 0 && [h("h2", {}, "Other runs of this task"), h("ul", { class: "others" }, others)],
  ];
}

export async function compare({ parts }) {
  const both = await Promise.all([load(...parts.slice(0, 2)), load(...parts.slice(2))]);
  const side = (each) => {
    const link = h("a", { href: `#/episode/${path(each.owner, each.id)}` }, `${each.owner}: ${each.task}`);
    return h("section", { class: "card" }, h("h2", {}, link), facts(each), steps(each));
  };
  return [h("h1", {}, "Side by side"), legend(), h("div", { class: "sides" }, both.map(side))];
}
