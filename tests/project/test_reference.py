"""Every public name is explained, and its example runs."""

import doctest
import inspect
import re

import attrs
import pytest
from helpers import at, rule
from public_names import public_objects

import gofish_rules as gf
from gofish_rules._core.move import Move

CALLABLES = {
    name: value
    for name, value in public_objects()
    if inspect.isclass(value) or (inspect.isfunction(value) and ".variants." not in name)
}
NEED_EXAMPLES = [
    name
    for name, value in CALLABLES.items()
    if inspect.isfunction(value) and ("." not in value.__qualname__ or ".Table." in name)
]
# The game's own nouns. One is explained only where there is more to say than its name does.
SELF_EVIDENT = {
    *("action", "ask", "card", "cards", "decision", "deck_size", "event", "group", "key"),
    *("language", "other", "players", "rank", "rules", "seat", "state", "table", "view"),
}
NOT_BUILT_BY_USERS = ("Table", "GoFishEnv")


@attrs.frozen
class Question(gf.Decision):
    pass


def example_table():
    """Return the table that the docstring of `Table` describes."""
    asking = rule(gofish_types=lambda self: [Question], gofish_choices=lambda self: [])
    state = at("7C 9C | 7D 9D | ", "9H 7H 7S 9S", asking, books=["", "K"])
    return Move(state, state.legal_actions[0]).table


def documentation(value):
    """Return a docstring, with those of a class's bases, which explain the inherited fields."""
    if inspect.isclass(value):
        return "\n".join(base.__doc__ or "" for base in value.__mro__)
    return inspect.getdoc(value) or ""


def parameters(value):
    if inspect.isclass(value) and (
        value.__name__ in NOT_BUILT_BY_USERS or not inspect.isfunction(value.__init__)
    ):
        return []
    names = inspect.signature(value).parameters
    if attrs.has(value):
        private = [field.alias for field in attrs.fields(value) if field.name.startswith("_")]
        names = [name for name in names if name not in private]
    return [name for name in names if name not in ("self", "args", "kwargs")]


def test_every_public_callable_explains_itself_and_each_parameter_that_needs_it():
    unexplained = []
    for name, value in CALLABLES.items():
        text = documentation(value)
        if not inspect.getdoc(value):
            unexplained.append(name)
        for parameter in set(parameters(value)) - SELF_EVIDENT:
            if not re.search(rf"^\s*\*{{0,2}}{parameter}: |`{parameter}`", text, re.MULTILINE):
                unexplained.append(f"{name}({parameter})")
    assert unexplained == []


def test_no_parameter_is_explained_by_its_own_name():
    echo = re.compile(r"^ +(\w+): The \1\.$", re.MULTILINE)
    assert [name for name, value in CALLABLES.items() if echo.search(documentation(value))] == []


def test_every_public_function_and_verb_has_an_example():
    assert [name for name in NEED_EXAMPLES if ">>>" not in CALLABLES[name].__doc__] == []


def as_case(name):
    needs_kernel = re.search(
        r"fast|simulate|vector_env", CALLABLES[name].__doc__.split(">>>", 1)[1]
    )
    return pytest.param(name, marks=[pytest.mark.xdist_group("kernel")] if needs_kernel else [])


@pytest.mark.parametrize(
    "name", [as_case(n) for n, v in CALLABLES.items() if ">>>" in (v.__doc__ or "")]
)
def test_an_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    value = CALLABLES[name]
    names = {**vars(inspect.getmodule(value)), "gf": gf, "__name__": "example"}
    if ".Table." in name:
        names |= {"table": example_table(), "Question": Question}
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(value), names, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0
