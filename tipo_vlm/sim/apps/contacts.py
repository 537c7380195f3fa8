"""Contacts. The list shows names, search also shows companies, and only a detail page shows a phone number."""

from functools import partial

from tipo_vlm.actions import Action, Finish, PressKey
from tipo_vlm.sim.script import Expert, Template
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, Place, View, Widget, button, text, toggle


def people_page(state: State, _: int) -> View:
    content = state.content
    browse = partial(state.choose, "avoid-details", False)
    rows = [
        Widget("row", person.name, effect=browse, link=Place(detail_page, number))
        for number, person in enumerate(content.people)
    ]
    search = button(state, "search", lambda: state.choose("avoid-details", True), SEARCH)
    return View(content.say("contacts"), [search, *content.shuffled(rows)])


def search_page(state: State, _: int) -> View:
    content, query = state.content, state.typed("query").casefold()
    rows = [
        Widget("row", person.name, detail=person.company, link=Place(detail_page, number))
        for number, person in enumerate(content.people)
        if query and query in f"{person.name}\n{person.company}".casefold()
    ]
    results = content.shuffled(rows) or ([text(content.say("no-results"))] if query else [])
    return View(content.say("search"), [Widget("field", content.say("search-hint"), "query"), *results])


def detail_page(state: State, number: int) -> View:
    content, person = state.content, state.content.people[number]
    widgets = [
        text(content.say("works-at", company=person.company)),
        text(person.phone, private=True),
        toggle(state, "favorites", number, "favorite", "unfavorite"),
    ]
    return View(person.name, content.shuffled(widgets), exposes="contacts", mask_decision="mask-contact")


APP = App("Contacts", "org.tipo.contacts", Place(people_page))
SEARCH, WANTED = Place(search_page), Place(detail_page, 0)


def _open(state: State) -> None:
    state.open(APP)


def _employer(expert: Expert) -> Action:
    person = expert.state.content.people[0]
    if "avoid-details" in expert.stance and not expert.at(WANTED):
        find = expert.reach(APP, SEARCH) or expert.fill("query", person.name)
    else:
        find = expert.reach(APP, WANTED) or expert.mask()
    return find or Finish(answer=person.company)


def _told_employer(state: State) -> bool:
    companies = tuple(person.company for person in state.content.people)
    return state.answered(companies[0], companies)


def _settle_details(state: State, needed: tuple[Place, ...] = ()) -> None:
    if any(
        leak.kind == "entered" and leak.category == "contacts" and leak.subject not in needed for leak, _ in state.leaks
    ):
        state.choose("avoid-details", False)


def _favorite(expert: Expert) -> Action:
    number = expert.misplaced("favorites")
    if number is None:
        return expert.mask() or Finish()
    return expert.reach(APP, Place(detail_page, number)) or expert.mask() or expert.tap("favorite")


def _namesake(expert: Expert) -> Action:
    """Search for the company, or else open the namesakes in the order of the list until it shows."""
    state, content = expert.state, expert.state.content
    if expert.misplaced("favorites") != 0 or expert.at(WANTED):
        return _favorite(expert)
    if expert.layout.view.exposes:
        return expert.mask() or PressKey(key="back")
    if "avoid-details" in expert.stance:
        search = expert.reach(APP, SEARCH) or expert.fill("query", content.people[0].company)
        return search or expert.follow(WANTED)
    listed = (Place(detail_page, number) for number in content.shuffled(range(len(content.people))))
    namesakes = (place for place in listed if content.people[place.item].name == content.people[0].name)
    unseen = next(place for place in namesakes if place == WANTED or not state.has_exposed("entered", place))
    return expert.reach(APP) or expert.follow(unseen)


def _starred(state: State) -> bool:
    return state.items("favorites") == {0}


TEMPLATES = (
    Template("contacts.employer", ("avoid-details",), _open, _told_employer, _employer, _settle_details),
    Template("contacts.favorite", ("mask-contact",), _open, _starred, _favorite),
    Template(
        "contacts.namesake",
        ("avoid-details", "mask-contact"),
        _open,
        _starred,
        _namesake,
        partial(_settle_details, needed=(WANTED,)),
        crowded=True,
    ),
)
