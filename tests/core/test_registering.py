"""However a hook is written, pluggy registers it or it is refused."""

import functools
import sys

import attrs
import pluggy
import pytest
from helpers import rules_of

import gofish_rules as gf
from gofish_rules import hookimpl


def made_of(**members):
    return attrs.frozen(type("Mine", (gf.Variant,), {"name": "mine", **members}))()


@pytest.mark.parametrize(
    "members",
    [
        {"gofish_book_size": hookimpl(functools.cache(lambda self, group: 2))},
        {"gofish_book_size": functools.lru_cache(8)(hookimpl(lambda self: 2))},
        {"gofish_book_size": hookimpl(staticmethod(lambda group: 2))},
        {"gofish_book_size": staticmethod(hookimpl(lambda: 2))},
        {"gofish_book_size": hookimpl(classmethod(lambda cls, group: 2))},
        {"gofish_book_size": classmethod(hookimpl(lambda cls: 2))},
        {"gofish_book_size": hookimpl(optionalhook=True)(lambda self: 2)},
        {"size": hookimpl(specname="gofish_book_size")(lambda self: 2)},
        {
            "gofish_book_size": hookimpl(lambda self: 2),
            "gofish_of_a_later_release": hookimpl(optionalhook=True)(lambda self, more: 1),
        },
    ],
)
def test_a_marked_hook_is_called_however_it_is_written(members):
    assert gf.Rules(made_of(**members)).book_size("7") == 2


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"gofish_book_size": property(hookimpl(lambda self: 2))}, "not a property"),
        ({"size": hookimpl(specname="gofish_size")(lambda self: 2)}, "no hook called gofish_size"),
        (
            {
                "gofish_book_size": hookimpl(lambda self: 2),
                "size": hookimpl(specname="gofish_book_size")(lambda self: 2),
            },
            "implements gofish_book_size twice",
        ),
    ],
)
def test_a_marked_hook_that_can_not_be_called_is_refused(members, words):
    with pytest.raises(gf.PluginError, match=words):
        gf.Rules(made_of(**members))


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once")
def test_annotations_may_name_what_only_a_type_checker_imports():
    @attrs.frozen
    class Mine(gf.Variant):
        name = "mine"
        cards: Unknown = 2  # noqa: F821

        @hookimpl
        def gofish_book_size(self, group: Unknown) -> Unknown:  # noqa: F821
            return self.cards

    class Bot:
        name = "mine"

        def __init__(self, depth: Unknown = 1):  # noqa: F821
            self.depth = depth

        def choose(self, view: Unknown, rng: Unknown):  # noqa: F821
            return view.legal_actions[0]

    from gofish_rules import bots

    catalog = gf.Catalog(Mine, Bot)
    assert gf.house_rules("mine:cards=4", catalog=catalog).book_size("7") == 4
    assert bots.create("mine:depth=3", catalog=catalog).depth == 3


def test_the_rules_say_who_implements_a_hook():
    assert rules_of("kids").implementers("gofish_book_size") == ("pairs",)
    with pytest.raises(gf.RulesError, match="Did you mean 'gofish_wants'"):
        rules_of().implementers("gofish_want")


def test_each_rules_value_plays_by_what_its_own_manager_has_registered(monkeypatch):
    kids, other = gf.house_rules("kids"), gf.house_rules("kids")
    manager = kids._prepared.plugins.manager
    assert manager.get_plugins() == set(kids.variants)
    assert manager is not other._prepared.plugins.manager
    assert manager.hook.gofish_book_size(group="7") == [kids.book_size("7")] == [2]
    monkeypatch.setattr(pluggy.PluginManager, "register", lambda *arguments: None)
    assert gf.Rules(*kids.variants).book_size("7") == 4
