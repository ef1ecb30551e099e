"""The public names and signatures are a promise.

To print them as they are now: `PYTHONPATH=tools python tests/project/test_public_api.py`.
"""

import importlib
import inspect
from pathlib import Path

from public_names import MODULES, members_of, names_in, signature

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


def test_the_public_names_and_signatures_are_pinned():
    pinned = Path(__file__).with_name("public-api.txt").read_text().splitlines()
    assert sorted(public_api()) == sorted(pinned)


def test_nothing_is_public_by_accident():
    for path in MODULES:
        module = importlib.import_module(path)
        names = {n for n, v in vars(module).items() if n[0] != "_" and not inspect.ismodule(v)}
        assert names <= set(module.__all__)


if __name__ == "__main__":
    lines = list(public_api())
    print(*sorted(lines, key=lambda line: not line.startswith("gofish_rules")), sep="\n")
