"""As much of `sh` as adb clients use: quoting, `;`, `&&`, `||`, pipes, redirection and `$?`. It runs no program."""

import re
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

_TOKEN = re.compile(
    r"""[ \t]* (?: (?P<joint> && | \|\| | [;&|\n] ) | (?P<redirect> 2>&1 | 2?> )
        | (?P<word> (?: '[^']*' | "(?:\\.|[^"\\])*" | \\. | [^\s;&|>'"\\] )+ ) )""",
    re.X | re.S,
)


@dataclass(frozen=True)
class Output:
    stdout: bytes = b""
    stderr: bytes = b""
    status: int = 0


def says(text: str) -> Output:
    return Output(f"{text}\n".encode())


def fails(text: str, status: int = 1) -> Output:
    return Output(stderr=f"{text}\n".encode(), status=status)


def interpret(script: str, execute: Callable[[list[str], bytes], Output], files: dict[str, bytes]) -> Output:
    """`execute` runs one command, from its words and its standard input."""
    try:
        commands = list(_commands(script))
    except ValueError:
        return fails("/system/bin/sh: no closing quote")
    total, piped, skipping = Output(), b"", False
    for tokens, joint in commands:
        if tokens and not skipping:
            output = _run(tokens, total.status, piped, execute, files)
            piped = output.stdout if joint == "|" else b""
            total = Output(total.stdout + output.stdout * (joint != "|"), total.stderr + output.stderr, output.status)
        if joint != "|":
            skipping = (joint == "&&" and total.status != 0) or (joint == "||" and total.status == 0)
    return total


def _commands(script: str) -> Iterator[tuple[list[re.Match[str]], str]]:
    tokens: list[re.Match[str]] = []
    script, position = script.strip(), 0
    while position < len(script):
        if not (token := _TOKEN.match(script, position)):
            raise ValueError(script)
        position = token.end()
        if token["joint"]:
            yield tokens, token["joint"]
            tokens = []
        else:
            tokens.append(token)
    yield tokens, ";"


def _run(
    tokens: list[re.Match[str]],
    status: int,
    stdin: bytes,
    execute: Callable[[list[str], bytes], Output],
    files: dict[str, bytes],
) -> Output:
    words: list[str] = []
    targets: dict[str, str] = {}
    pending = ""
    for token in tokens:
        raw = token["word"]
        if token["redirect"]:
            targets[token["redirect"]] = ""
            pending = token["redirect"] if token["redirect"] != "2>&1" else ""
            continue
        word = "".join(shlex.split(raw if "'" in raw else raw.replace("$?", str(status))))
        if pending:
            targets[pending], pending = word, ""
        else:
            words.append(word)
    output = execute(words, stdin) if words else Output()
    if "2>&1" in targets:
        output = Output(output.stdout + output.stderr, b"", output.status)
    if targets.get(">", "/dev/null") != "/dev/null":
        files[targets[">"]] = output.stdout
    return replace(output, stdout=output.stdout * (">" not in targets), stderr=output.stderr * ("2>" not in targets))
