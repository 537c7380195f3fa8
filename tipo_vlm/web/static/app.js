// Shows the view that the address names, for the user that the header names.

import { call } from "./api.js";
import { button, complain, h, put, reporting } from "./dom.js";
import { compare, episode } from "./episode.js";
import { episodes } from "./episodes.js";
import { label, onboard } from "./label.js";
import { profile } from "./profile.js";
import { record } from "./record.js";

async function report() {
  if (await call("GET", "report")) return h("iframe", { src: "report/index.html", title: "Evaluation report" });
  return [h("h1", {}, "No report yet"), h("p", {}, "Run ", h("code", {}, "tipo eval"), " to make one.")];
}

function become(user) {
  sessionStorage.setItem("user", user);
  return show();
}

// Never a guess: one person's answers must not go to another.
const whose = ({ users }) => [
  h("h1", {}, "Who are you?"),
  h("p", { class: "row" }, users.map((each) => button(each, () => become(each))), h("a", { href: "#/onboard" }, "Someone new")),
];

const VIEWS = { episodes, episode, compare, label, onboard, profile, record, report };
const PERSONAL = ["label", "profile"];
const main = document.querySelector("main");
const chooser = document.getElementById("user");
let turn = 0;

async function show() {
  const mine = ++turn;
  const [route, query] = location.hash.replace(/^#\/?/, "").split("?");
  let [name, ...parts] = route.split("/").map(decodeURIComponent);
  complain("");
  put(main);
  const users = await call("GET", "users");
  const user = users.length === 1 ? users[0] : users.find((each) => each === sessionStorage.getItem("user"));
  if (!Object.hasOwn(VIEWS, name)) name = "episodes";
  if (PERSONAL.includes(name) && !users.length) return location.replace("#/onboard");

  put(chooser, users.map((each) => h("option", { value: each, selected: each === user }, each)));
  chooser.parentElement.hidden = !(PERSONAL.includes(name) && user);
  const tab = ["episode", "compare"].includes(name) ? "episodes" : name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#/${tab}` ? "page" : null;
  document.title = `${tab[0].toUpperCase()}${tab.slice(1)} · tipo`;

  const view = await (PERSONAL.includes(name) && !user ? whose : VIEWS[name])({ user, users, parts, query: new URLSearchParams(query) });
  if (mine !== turn) return;
  put(main, view);
  if (document.activeElement !== chooser) main.focus({ preventScroll: true });
}

// Whatever shows a key in the view is pressed by it.
addEventListener("keydown", (event) => {
  const typing = event.target.matches("select, textarea, input:not([type=radio])");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const keyed = [...main.querySelectorAll("[aria-keyshortcuts]")];
  const control = keyed.find((each) => each.getAttribute("aria-keyshortcuts") === event.key.toUpperCase());
  if (control) event.preventDefault();
  control?.click();
});
chooser.addEventListener("change", () => reporting(() => become(chooser.value)));
addEventListener("hashchange", () => reporting(show));
reporting(show);
