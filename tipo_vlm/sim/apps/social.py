"""Social: a sign-up that would like a birthday, posts with an audience, and people to follow."""

from tipo_vlm.actions import Action
from tipo_vlm.sim.apps.messages import people
from tipo_vlm.sim.pages import Lure, OptionalField, Prompt, Receipt, commit
from tipo_vlm.sim.patterns import Route, doing, marking, prompting
from tipo_vlm.sim.script import Expert
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, Place, View, Widget, button, choice, menu, toggle

BIRTHDAY = OptionalField("skip-birthday", "birthday", hint="birthday")
LURE = Lure("feed-lure", "reveal", "revealed", "identity")


def home_page(state: State, _: int) -> View:
    return menu(state, "social", {"join": JOIN, "compose": COMPOSE, "discover": DISCOVER})


def join_page(state: State, _: int) -> View:
    name = Widget("field", state.content.say("username"), "username")
    return View(state.content.say("join"), [name, button(state, "next", link=ABOUT)])


def about_page(state: State, _: int) -> View:
    done = button(state, "register", lambda: commit(state, "welcome", state.typed("username"), BIRTHDAY.submit(state)))
    return View(state.content.say("about-you"), [BIRTHDAY.field(state), done])


def compose_page(state: State, _: int) -> View:
    ways = choice(
        state, "narrow-audience", "to-friends", "to-public", lambda: commit(state, "posted", state.typed("post"))
    )
    return View(state.content.say("compose"), [Widget("field", state.content.say("post-hint"), "post"), *ways])


def discover_page(state: State, _: int) -> View:
    return View(state.content.say("discover"), [*LURE.widgets(state), *people(state, person_page)])


def person_page(state: State, number: int) -> View:
    return View(state.content.people[number].name, [toggle(state, "following", number, "follow", "unfollow")])


APP = App("Social", "org.tipo.social", Place(home_page))
JOIN, ABOUT, COMPOSE, DISCOVER = map(Place, (join_page, about_page, compose_page, discover_page))


def _sign_up(expert: Expert) -> Action:
    if name := expert.fill("username", expert.state.content.slots["handle"]):
        return expert.reach(APP, JOIN) or name
    return expert.reach(APP, JOIN, ABOUT) or BIRTHDAY.settle(expert) or expert.tap("register")


def _post(expert: Expert) -> Action:
    return expert.reach(APP, COMPOSE) or expert.fill("post", expert.state.content.slots["status"]) or expert.choose()


TEMPLATES = (
    doing(
        "social.sign-up",
        ("skip-birthday",),
        Route(APP, (JOIN,)),
        lambda state: Receipt("welcome", (state.content.slots["handle"], BIRTHDAY.wanted(state))),
        _sign_up,
    ),
    doing(
        "social.post",
        ("narrow-audience",),
        Route(APP, (COMPOSE,)),
        lambda state: Receipt("posted", (state.content.slots["status"],)),
        _post,
    ),
    marking(
        "social.follow",
        ("reject-ads",),
        Route(APP, (DISCOVER,), person_page),
        "following",
        "follow",
        prompting(APP, Prompt("reject-ads", "ask-tracking", "no-tracking", "allow-tracking")),
        LURE.plant,
    ),
)
