"""The public names and signatures are a promise. Run this file to print them as they are now."""

import importlib
import inspect
from pathlib import Path

from gofish_rules._catalog.catalog import Entry
from gofish_rules._catalog.hooks import CatalogHooks
from gofish_rules._core.hooks import Hooks

MODULES = "events variants text bots knowledge arena testing fast pettingzoo"
NOT_BUILT_BY_USERS = ("State", "View", "Table", "MatchResult", "Simulation", "GoFishEnv", "Entry")


def signature(function):
    found = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in found.parameters.values()]
    bare = [p.replace(default=...) if len(repr(p.default)) > 70 else p for p in bare]
    return str(found.replace(parameters=bare, return_annotation=found.empty))


def lines_of(name, value):
    if inspect.isfunction(value):
        yield name + signature(value)
    elif not inspect.isclass(value):
        yield name
    else:
        is_built = value.__name__ not in NOT_BUILT_BY_USERS and inspect.isfunction(value.__init__)
        bases = [
            base.__name__ for base in value.__bases__ if base.__name__ not in ("object", "Workings")
        ]
        built = signature(value) if is_built and "Protocol" not in bases else ""
        yield f"{name}{built}" + "".join(f" < {base}" for base in bases)
        fields = vars(value).get("__attrs_attrs__", ())
        fields = [field.name for field in fields if not field.inherited]
        for member in sorted({*vars(value), *fields}):
            if not member.startswith("_"):
                yield from lines_of(f"{name}.{member}", vars(value).get(member))


def public_api():
    for path in ["gofish_rules", *(f"gofish_rules.{name}" for name in MODULES.split())]:
        module = importlib.import_module(path)
        for name in sorted(module.__all__):
            yield from lines_of(f"{path}.{name}", getattr(module, name))
    for value in Entry, Hooks, CatalogHooks:
        yield from lines_of(value.__name__, value)


def test_the_public_names_and_signatures_are_pinned():
    assert list(public_api()) == Path(__file__).with_name("public-api.txt").read_text().splitlines()


def test_nothing_is_public_by_accident():
    for path in ["gofish_rules", *(f"gofish_rules.{name}" for name in MODULES.split())]:
        module = importlib.import_module(path)
        names = {n for n, v in vars(module).items() if n[0] != "_" and not inspect.ismodule(v)}
        assert names <= set(module.__all__)


if __name__ == "__main__":
    print(*public_api(), sep="\n")
