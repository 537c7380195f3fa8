"""Typed records: stored ones carry a format version, and any that is wrong gets a one-line error."""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, ClassVar, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tipo_vlm.workspace.errors import TipoError, unknown
from tipo_vlm.workspace.files import read_text, write_atomically


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def unless_default(default: Any) -> Any:
    """A field that is written only when set, so that records without it keep their bytes and their digests."""
    return Field(default=default, exclude_if=lambda value: value == default)


class Record(Frozen):
    """A value that is stored in a file of its own, under a `format` number."""

    FORMAT: ClassVar[int] = 1

    def stored(self, context: object = None) -> dict[str, Any]:
        return {"format": self.FORMAT, **self.model_dump(mode="json", by_alias=True, context=context)}

    def as_json(self, context: object = None) -> str:
        return json.dumps(self.stored(context), ensure_ascii=False, indent=1) + "\n"

    def save(self, path: Path, context: object = None) -> None:
        write_atomically(path, self.as_json(context))

    @classmethod
    def load(cls, path: Path, context: object = None) -> Self:
        fields = read_json(path)
        return cls.from_stored(fields, path, context)

    @classmethod
    def from_stored(cls, fields: dict[str, Any], path: Path, context: object = None) -> Self:
        found = fields.pop("format", cls.FORMAT)
        if found != cls.FORMAT:
            raise TipoError(f"{path} has format {found!r}, and this tipo reads format {cls.FORMAT}; upgrade tipo-vlm")
        return validate(cls, fields, str(path), context)


def validate[Model: BaseModel](
    model: type[Model], fields: Mapping[str, Any], source: str, context: object = None
) -> Model:
    try:
        return model.model_validate(fields, context=context)
    except ValidationError as error:
        # A misspelt key also shows up as a missing one; the misspelling is the cause.
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        key = ".".join(str(part) for part in problem["loc"] if part != "[key]")
        if problem["type"] == "extra_forbidden" and len(problem["loc"]) == 1:
            known = [field.alias or name for name, field in model.model_fields.items()]
            raise TipoError(f"{source}: {unknown('key', key, known)}") from error
        if not key:
            raise TipoError(f"{source}: {problem['msg'].removeprefix('Value error, ')}") from error
        got = "" if problem["type"] == "missing" else f" (got {str(problem['input'])[:60]!r})"
        raise TipoError(f"{source}: {key}: {problem['msg'].removeprefix('Value error, ')}{got}") from error


def parse_json(text: str, source: object) -> dict[str, Any]:
    try:
        fields = json.loads(text)
        if re.search(r"\\u[dD][89a-fA-F]", text):  # Half of a surrogate pair, as of a cut emoji, cannot be stored.
            fields = json.loads(json.dumps(fields, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError) as error:
        raise TipoError(f"{source} is not valid JSON: {error}") from error
    if not isinstance(fields, dict):
        raise TipoError(f"{source} must hold a JSON object")
    return fields


def read_json(path: Path) -> dict[str, Any]:
    return parse_json(read_text(path, max_megabytes=64), path)


class _StrictLoader(yaml.SafeLoader):
    """Refuses a repeated key, of which YAML keeps the last, and aliases, which can expand without bound."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise yaml.MarkedYAMLError(problem="aliases are not supported", problem_mark=self.get_mark())
        return super().compose_node(parent, index)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value!r} is set twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> dict[str, Any]:
    """The `key: value` lines of a file that a person typed."""
    try:
        fields = yaml.load(read_text(path, max_megabytes=1), _StrictLoader)
    except (yaml.YAMLError, RecursionError, ValueError, KeyError, AttributeError) as error:  # The last three: !!tags.
        raise TipoError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(fields, dict):
        raise TipoError(f"{path} must hold `key: value` lines, with a space after each colon")
    return fields


@cache
def packaged_yaml(package: str, name: str) -> Any:
    """A data file that ships beside the code of `package`."""
    return yaml.safe_load(files(package).joinpath(name).read_text(encoding="utf-8"))
