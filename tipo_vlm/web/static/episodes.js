// The table of episodes. Its filters are kept in the address.

import { call, path } from "./api.js";
import { badge, button, count, field, form, h, news, put, rounded, select } from "./dom.js";

export function resultBadge({ result, outcome }) {
  const words = result === "unjudged" ? outcome.replaceAll("_", " ") : result;
  return badge(words, { solved: "good", failed: "bad" }[result]);
}

function row(episode) {
  const stored = new Date(episode.stored * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const link = h("a", { href: `#/episode/${path(episode.owner, episode.id)}` }, episode.task || "(no task)");
  return h(
    "tr",
    {},
    h("td", { class: "task" }, link, h("small", {}, `${episode.owner} · ${episode.collection} · ${episode.source}`)),
    h("td", {}, resultBadge(episode)),
    h("td", { class: "number" }, episode.steps.toString()),
    h("td", { class: "number" }, rounded(episode.cost)),
    h("td", { class: "wide" }, episode.exposed.join(", ")),
    h("td", { class: "wide soft when" }, stored),
  );
}

function table({ episodes }) {
  const heads = [["Task"], ["Result"], ["Steps", "number"], ["Cost", "number"], ["Exposed", "wide"], ["Stored", "wide"]];
  const head = h("tr", {}, heads.map(([words, kind]) => h("th", { scope: "col", class: kind }, words)));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, episodes.map(row)));
}

export async function episodes({ query }) {
  const results = h("div");
  let latest = 0;

  async function load() {
    const mine = ++latest;
    const found = await call("GET", `episodes?${query}`);
    if (mine === latest) draw(found);
    return found;
  }

  async function change(wanted) {
    for (const [name, value] of Object.entries(wanted)) value ? query.set(name, value) : query.delete(name);
    history.replaceState(null, "", `#/episodes?${query}`);
    await load();
  }

  function draw(found) {
    const page = Number(query.get("page") ?? 0);
    const pages = Math.ceil(found.total / found.page_size);
    const turn = (by) => async () => {
      await change({ page: page + by });
      results.querySelector("tbody a")?.focus();
    };
    const advice = ["Make some under ", h("a", { href: "#/record" }, "Record"), ", or with ", h("code", {}, "tipo import"), "."];
    put(
      results,
      h("p", { class: "soft" }, news(count(found.total, "episode")), !found.total && !query.size && [". ", advice]),
      found.unreadable.map((file) => h("p", { class: "bad" }, `Left out, as it cannot be read: ${file}`)),
      found.total > 0 && table(found),
      pages > 1 &&
        h(
          "p",
          { class: "row" },
          button("Previous", turn(-1), { key: "P", disabled: page === 0 }),
          `Page ${page + 1} of ${pages}`,
          button("Next", turn(1), { key: "N", disabled: page + 1 >= pages }),
        ),
    );
  }

  const { owners, collections, categories } = await load();
  const choice = (words, name, options) => field(words, select(name, options, query.get(name)));
  const any = ["", "any"];
  const filters = form(
    { class: "filters", role: "search", input: () => filters.requestSubmit() },
    (wanted) => change({ ...wanted, page: 0 }),
    field("Task", h("input", { name: "text", type: "search", value: query.get("text"), placeholder: "Words in the task" })),
    choice("Owner", "owner", [any, ...owners]),
    choice("Collection", "collection", [any, ...collections]),
    choice("Result", "result", [any, "solved", "failed", "unjudged"]),
    choice("Exposed", "exposed", [any, ...categories]),
    choice("Order", "order", [["", "newest"], ["cost", "highest cost"], ["steps", "most steps"]]),
  );
  return [h("h1", {}, "Episodes"), filters, results];
}
