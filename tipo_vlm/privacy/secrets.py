"""Values that a model may type but never see. Everywhere but on the way to the phone, each is `{name}`."""

import html
import re
from collections.abc import Mapping
from dataclasses import replace

from tipo_vlm.actions import Action, Touch, free_text
from tipo_vlm.privacy.passages import blind_areas
from tipo_vlm.privacy.redaction import paint_over
from tipo_vlm.screen import Bounds, Node, Screen
from tipo_vlm.screen.tree import dump_tree
from tipo_vlm.workspace import TipoError

# Anything shorter is part of so many words that hiding it would garble every screen.
SHORTEST = 3
_LONGEST = 1000


def check_secret_name(name: str) -> str:
    if not re.fullmatch(r"\w{1,40}", name):
        # What was given as a name may be the secret itself, and so is not repeated.
        raise TipoError(
            "a secret's name is letters, digits and '_' alone; give its value at the prompt or in $TIPO_SECRET_NAME"
        )
    return name


class Secrets:
    def __init__(self, values: Mapping[str, str] | None = None) -> None:
        self._values: dict[str, str] = {}
        self._finder: re.Pattern[str] | None = None
        for name, value in (values or {}).items():
            check_secret_name(name)
            if len(value.strip()) < SHORTEST or len(value) > _LONGEST or not value.isprintable():
                raise TipoError(f"the secret {name} must be {SHORTEST} to {_LONGEST} printable characters on one line")
            self._add(name, value)

    def __repr__(self) -> str:
        return f"Secrets({', '.join(self._values)})"

    def __len__(self) -> int:
        return len(self._values)

    def values(self) -> list[str]:
        return list(self._values.values())

    def named_in(self, text: str) -> list[str]:
        return [name for name in self._values if f"{{{name}}}" in text]

    def introduce(self, task: str) -> str:
        """The task without the values, and naming every secret, so that the model knows what it can type."""
        task = self.conceal(task)
        missing = [f"{{{name}}}" for name in self._values if name not in self.named_in(task)]
        return f"{task} Secrets: {', '.join(missing)}." if missing else task

    def adopt(self, typed: str) -> str | None:
        """Make a secret of what is typed into a password field, and give its placeholder. None if it is one already."""
        value = self.reveal(typed)
        if value in self._values.values() or len(value.strip()) < SHORTEST:
            return None
        names = ("password", *(f"password{number}" for number in range(2, len(self._values) + 2)))
        name = next(name for name in names if name not in self._values)
        self._add(name, value)
        return f"{{{name}}}"

    def reveal(self, text: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda found: self._values.get(found[1], found[0]), text)

    def conceal(self, text: str) -> str:
        if self._finder is None:
            return text
        names = list(self._values)
        return self._finder.sub(
            lambda found: f"{{{names[int(found.lastgroup[1:])]}}}" if found.lastgroup else found[0], text
        )

    def conceal_action(self, action: Action) -> Action:
        if isinstance(action, Touch) and action.target:
            return action.model_copy(
                update={"target": action.target.model_copy(update={"label": self.conceal(action.target.label)})}
            )
        return action.model_copy(update={name: self.conceal(text) for name, text in free_text(action).items()})

    def conceal_screen(self, screen: Screen, typed_here: bool = False) -> Screen:
        """`typed_here` says that a secret went into this app, which may show it where its tree says nothing."""
        if self._finder is None:
            return screen
        boxes: list[Bounds] = blind_areas(screen) if typed_here else []

        def conceal(node: Node) -> Node:
            texts = {name: self.conceal(getattr(node, name)) for name in ("text", "description", "hint")}
            if "password" in node.flags and node.text not in ("", node.hint):
                # Dots give the length away, and a phone shows the character last typed.
                texts["text"] = texts["text"] if self.named_in(texts["text"]) else "•"
                boxes.append(node.bounds)
            elif any(getattr(node, name) != text for name, text in texts.items()):
                boxes.append(node.bounds)
                if node.editable and "focused" in node.flags:
                    # A keyboard, which no tree holds, suggests the word that is being typed.
                    boxes.append(screen.bounds._replace(top=screen.height // 2))
            return replace(node, children=tuple(map(conceal, node.children)), **texts)  # type: ignore[arg-type]

        windows = tuple(map(conceal, screen.windows))
        # Writing the tree anew also drops the attributes that the parser does not read.
        rewrite = windows != screen.windows or self._finder.search(html.unescape(screen.xml))
        return paint_over(replace(screen, xml=dump_tree(windows)) if rewrite else screen, boxes)

    def _add(self, name: str, value: str) -> None:
        self._values[name] = value
        placeholders = [re.escape(f"{{{each}}}") for each in self._values]
        longest_first = sorted(enumerate(self._values.values()), key=lambda entry: -len(entry[1]))
        values = [f"(?P<s{index}>{_as_shown(each)})" for index, each in longest_first]
        self._finder = re.compile("|".join(placeholders + values), re.I)


def _as_shown(value: str) -> str:
    """Apps regroup numbers, such as a card's, and change the spacing of text."""
    if re.fullmatch(r"[\d\s-]{8,}", value):
        return r"[\s().-]{0,2}".join(re.findall(r"\d", value)) or re.escape(value)
    return r"\s+".join(map(re.escape, value.split()))
