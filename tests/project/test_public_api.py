"""The public names and signatures, the command's flags and the keys of the words are a promise.

To write them as they are now: `PYTHONPATH=tools python tests/project/test_public_api.py`.
"""

import argparse
import importlib
import inspect
import string
from pathlib import Path

import pytest
from public_names import MODULES, members_of, names_in, signature

from gofish_rules import text
from gofish_rules._cli.main import _parser

NOT_BUILT_BY_USERS = (
    *("State", "View", "Table", "MatchResult", "Simulation", "GoFishEnv", "Entry"),
    *("Comparison", "RoundRobin", "HookCall", "CheckReport"),
)


def lines_of(name, value):
    if inspect.isfunction(value):
        yield name + signature(value)
    elif not inspect.isclass(value):
        yield name
    else:
        is_built = value.__name__ not in NOT_BUILT_BY_USERS and inspect.isfunction(value.__init__)
        bases = [base.__name__ for base in value.__bases__ if base.__name__ != "object"]
        built = signature(value) if is_built and "Protocol" not in bases else ""
        yield f"{name}{built}" + "".join(f" < {base}" for base in bases)
        for member, inner in sorted(members_of(value).items()):
            yield from lines_of(f"{name}.{member}", inner)


def public_api():
    for path in MODULES:
        for name, value in names_in(path).items():
            is_bare = name in ("Entry", "Hooks", "CatalogHooks")
            yield from lines_of(name if is_bare else f"{path}.{name}", value)


def command_line(parser=None):
    """Yield each command's arguments, with how many values each takes and its default."""
    parser = parser or _parser()
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from command_line(command)
        elif action.dest != "help":
            name = " ".join(action.option_strings) or action.metavar
            default = None if action.default == argparse.SUPPRESS else action.default
            yield f"{parser.prog} {name} nargs={action.nargs} default={default!r}"


def keys_of_words():
    """Yield each key of the table of words, with the fields that its English names."""
    for key, entry in sorted(text.ENGLISH.items()):
        fields = {name for _, name, _, _ in string.Formatter().parse(entry) if name}
        yield " ".join([key, *sorted(fields)])


PINNED = {
    "public-api.txt": public_api,
    "command-line.txt": command_line,
    "word-keys.txt": keys_of_words,
}


@pytest.mark.parametrize("name", PINNED)
def test_what_programs_and_translations_rely_on_is_pinned(name):
    assert sorted(PINNED[name]()) == sorted(Path(__file__).with_name(name).read_text().splitlines())


def test_nothing_is_public_by_accident():
    for path in MODULES:
        module = importlib.import_module(path)
        names = {n for n, v in vars(module).items() if n[0] != "_" and not inspect.ismodule(v)}
        assert names <= set(module.__all__)


if __name__ == "__main__":
    for name, lines in PINNED.items():
        in_order = sorted(lines(), key=lambda line: not line.startswith("gofish_rules"))
        Path(__file__).with_name(name).write_text("".join(f"{line}\n" for line in in_order))
