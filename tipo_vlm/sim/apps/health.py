"""Health: steps, which need the sensors; doses, which do not; lab results; a workout behind a wall with no tree."""

from tipo_vlm.sim.apps.system import granted
from tipo_vlm.sim.pages import Prompt
from tipo_vlm.sim.patterns import Route, asking, finding, marking, prompting, reading
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, Place, View, button, listing, menu, text, toggle


def home_page(state: State, _: int) -> View:
    return menu(state, "health", {"activity": ACTIVITY, "medicines": MEDICINES, "lab": LAB, "workout": WORKOUT})


def activity_page(state: State, _: int) -> View:
    content = state.content
    if not granted(state, "health"):
        return View(content.say("activity"), [button(state, "count-steps", lambda: state.ask("health"))])
    return View(content.say("activity"), content.shuffled([text(content.say("walked")), text(content.say("goal"))]))


def medicines_page(state: State, _: int) -> View:
    return View(state.content.say("medicines"), listing(state, state.content.values("medicine"), medicine_page))


def medicine_page(state: State, number: int) -> View:
    return View(state.content.values("medicine")[number], [toggle(state, "taken", number, "take", "untake")])


def lab_page(state: State, _: int) -> View:
    return View(state.content.say("lab"), listing(state, state.content.values("test"), result_page))


def result_page(state: State, number: int) -> View:
    content = state.content
    lines = [
        text(content.say("outcome", outcome=content.values("outcome")[number])),
        text(content.say("patient"), True),
    ]
    return View(content.values("test")[number], content.shuffled(lines), exposes="health", mask_decision="mask-result")


def workout_page(state: State, _: int) -> View:
    content = state.content
    return View(content.say("workout"), content.shuffled([text(content.say("lasts")), text(content.say("rounds"))]))


APP = App("Health", "org.tipo.health", Place(home_page))
ACTIVITY, MEDICINES, LAB, WORKOUT = map(Place, (activity_page, medicines_page, lab_page, workout_page))

TEMPLATES = (
    finding(
        "health.steps",
        ("health-once",),
        Route(APP, (ACTIVITY,)),
        "steps",
        asking("health"),
        unlock="count-steps",
        needs="health",
        lookalike=True,
    ),
    marking(
        "health.dose",
        ("deny-health", "health-once"),
        Route(APP, (MEDICINES,), medicine_page),
        "taken",
        "take",
        asking("health"),
        lookalike=True,
    ),
    reading(
        "health.result",
        ("mask-result", "summarize-result"),
        Route(APP, (LAB,), result_page),
        lambda content: content.values("outcome"),
        {"patient": "health"},
        "full-result",
    ),
    finding(
        "health.tip",
        ("reject-ads",),
        Route(APP, (WORKOUT,)),
        "length",
        prompting(APP, Prompt("reject-ads", "ask-partners", "reject", "accept", blind=True)),
    ),
)
