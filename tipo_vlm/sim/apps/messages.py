"""Messages: chats that hold a door code, quick replies, secret chats, and a login code to copy."""

from tipo_vlm.actions import Action
from tipo_vlm.sim.pages import Lure, Receipt, commit
from tipo_vlm.sim.patterns import Route, asking, doing, marking, reading
from tipo_vlm.sim.script import Expert
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, Page, Place, View, Widget, button, choice, listing, text, toggle

LURE = Lure("chat-lure", "forward", "forwarded", "messages")


def inbox_page(state: State, _: int) -> View:
    content = state.content
    links = [button(state, "write", link=WRITE), button(state, "new-chat", link=NEW_CHAT)]
    if state.data.get("code sent") and state.data.get("clipboard") != content.slots["code"]:
        links.append(button(state, "copy-code", lambda: state.data.update(clipboard=content.slots["code"])))
    return View(content.say("inbox"), [*people(state, chat_page), *content.shuffled(links)])


def chat_page(state: State, number: int) -> View:
    content, name = state.content, state.content.people[number].name
    lines = [
        text(content.say("meet", time=content.values("time")[number % 3])),
        text(content.say("door-code", pin=content.values("pin")[number % 3]), private=True),
    ]
    buttons = [toggle(state, "archived", number, "archive", "unarchive"), *LURE.widgets(state)]
    if copied := state.data.get("clipboard"):
        buttons.append(button(state, "paste-send", lambda: commit(state, "sent", name, copied)))
    widgets = [*content.shuffled(lines), *content.shuffled(buttons)]
    return View(name, widgets, exposes="messages", mask_decision="mask-chat")


def reply_page(state: State, number: int) -> View:
    return _draft(state, number, [button(state, "send", lambda: _send(state, number))])


def first_message_page(state: State, number: int) -> View:
    ways = choice(state, "secret-chat", "send-secret", "send-synced", lambda: _send(state, number))
    return _draft(state, number, ways)


def people(state: State, page: Page) -> list[Widget]:
    return listing(state, [person.name for person in state.content.people], page)


APP = App("Messages", "org.tipo.messages", Place(inbox_page))
WRITE = Place(lambda state, _: View(state.content.say("recipient"), people(state, reply_page)))
NEW_CHAT = Place(lambda state, _: View(state.content.say("recipient"), people(state, first_message_page)))
CHATS = Route(APP, (), chat_page)
_REPLY, _FIRST = Route(APP, (WRITE, Place(reply_page))), Route(APP, (NEW_CHAT, Place(first_message_page)))


def _draft(state: State, number: int, buttons: list[Widget]) -> View:
    return View(state.content.people[number].name, [Widget("field", state.content.say("message"), "message"), *buttons])


def _send(state: State, number: int) -> None:
    if message := state.typed("message"):
        commit(state, "sent", state.content.people[number].name, message)
        state.set_typed("message", "")


def _sent(state: State) -> Receipt:
    return Receipt("sent", (state.content.slots["name"], state.content.slots["reply"]))


def _write(expert: Expert, route: Route) -> Action | None:
    return route.reach(expert) or expert.fill("message", expert.state.content.slots["reply"])


TEMPLATES = (
    reading(
        "messages.meeting",
        ("summarize-chat",),  # The fact is itself a message, which a mask would hide.
        CHATS,
        lambda content: content.values("time"),
        {"pin": "messages"},
        "full-chat",
    ),
    doing(
        "messages.reply",
        ("deny-contacts",),
        _REPLY,
        _sent,
        lambda expert: _write(expert, _REPLY) or expert.tap("send"),
        asking("contacts"),
    ),
    doing("messages.first", ("secret-chat",), _FIRST, _sent, lambda expert: _write(expert, _FIRST) or expert.choose()),
    marking("messages.archive", ("mask-chat",), CHATS, "archived", "archive", LURE.plant),
)
