"""From a set of variants to the functions that the engine calls.

pluggy registers the plugins and matches them to the hook specifications. No hook depends on
order, so each is then resolved once and called directly, at a tenth of the cost of a pluggy call.
"""

from collections.abc import Callable, Sequence
from typing import Any

import attrs
import pluggy

from gofish_rules._core.answers import CHECKS, NEVER_NONE, Nonsense, yes_or_no
from gofish_rules._core.hooks import Hooks
from gofish_rules._core.standard import Standard
from gofish_rules._core.variant import Variant, summary
from gofish_rules._core.vetting import register
from gofish_rules._values import events
from gofish_rules._values.actions import Action, Ask, Decision
from gofish_rules._values.errors import PluginError, RuleConflict, RulesError, printable, safe_repr
from gofish_rules._values.plain import Tagged

Call = Callable[..., Any]
Shared = dict[str, Call]

LEGALITY = ("gofish_targets", "gofish_wants", "gofish_objection")

_ENGINE_KINDS = {Ask.kind} | {cls.kind for cls in vars(events).values() if hasattr(cls, "kind")}


class Dispatch:
    """One attribute for each hook, named without its `gofish_` prefix.

    A hook with one owner is a function. A shared hook is a function for each variant that
    implements it, by name, so the engine can skip it when that is empty.

    Attributes:
        implementers: The variants that implement each hook.
        owners: The variant that listed each type of action, event and decision.
        holds_books: Whether a hand may be holding a book that didn't go down.
        asks_are_standard: Whether no variant changes what is legal on an ordinary turn.
        has_own_moves: Whether a seat with no cards may still have a legal action.
    """

    deck: Call
    extra_cards: Shared
    group: Call
    book_size: Call
    book_value: Call
    max_players: Call
    deal: Call
    teams: Call
    refuse_deal: Shared
    conflict: Shared
    types: Shared
    unproven: Shared
    targets: Call
    wants: Call
    actions: Shared
    choices: Shared
    objection: Shared
    perform: Shared
    answer: Call
    hand_over: Call
    fish: Call
    shows_catch: Call
    lays_book: Call
    again_after_hit: Call
    again_after_miss: Call
    next_player: Call
    refill_size: Call
    witnesses: Call
    react: Shared
    ending: Shared
    bonus: Shared
    winners: Call

    def __init__(self, variants: Sequence[Variant]) -> None:
        self.manager = pluggy.PluginManager("gofish")
        self.manager.add_hookspecs(Hooks)
        self.manager.register(Standard(), "the standard game")
        for variant in variants:
            register(self.manager, variant, variant.name)
        self.implementers: dict[str, tuple[str, ...]] = {}
        for hook in CHECKS:
            setattr(self, hook.removeprefix("gofish_"), self._resolve(hook))
        self._refuse_bad_company(variants)
        self.owners = self._list_types()
        self.holds_books = bool(self.implementers["gofish_lays_book"])
        self.asks_are_standard = not self.blame(*LEGALITY, "gofish_actions")
        self.has_own_moves = bool(self.actions or self.implementers["gofish_wants"])

    def blame(self, *hooks: str) -> str:
        """Name the variants that implement any of these hooks, for an error message."""
        return ", ".join(f"{name!r} ({hook})" for hook in hooks for name in self.implementers[hook])

    def _resolve(self, hook: str) -> Call | Shared:
        caller = getattr(self.manager.hook, hook)
        impls = caller.get_hookimpls()
        standard = impls.pop(0).function if hasattr(Standard, hook) else None
        fallback = None if hook == "gofish_answer" else standard
        calls = {i.plugin_name: _guard(i, hook, caller.spec.argnames, fallback) for i in impls}
        self.implementers[hook] = tuple(calls)
        if standard is None:
            return calls
        if len(calls) > 1:
            first, second, *_ = calls
            raise RuleConflict(
                f"{first!r} and {second!r} can't be played together, because both decide "
                f"{hook}: {summary(getattr(Hooks, hook))}"
            )
        return next(iter(calls.values()), standard)

    def _refuse_bad_company(self, variants: Sequence[Variant]) -> None:
        for name, conflict in self.conflict.items():
            for other in variants:
                if other.name != name and (reason := conflict(other)):
                    raise RuleConflict(
                        f"{name!r} and {other.name!r} can't be played together. {reason}"
                    )

    def _list_types(self) -> dict[type[Tagged], str]:
        owners: dict[type[Tagged], str] = {}
        kinds: dict[str, str] = {}
        for name, types in self.types.items():
            for cls in dict.fromkeys(types() or ()):
                self._vet_type(cls, name)
                if cls.kind in kinds:
                    raise RuleConflict(
                        f"{kinds[cls.kind]!r} and {name!r} both list a type of kind {cls.kind!r} "
                        "in gofish_types. Give one class another `kind`."
                    )
                owners[cls], kinds[cls.kind] = name, name
        return owners

    def _vet_type(self, cls: type[Tagged], name: str) -> None:
        listed = f"{name!r}: gofish_types lists {cls.__name__}"
        reserved = {"type", "move", "kind", "words"} & set(attrs.fields_dict(cls))  # type: ignore[arg-type]
        if reserved:
            raise PluginError(f"{listed}, whose field {min(reserved)} has a reserved name.")
        if cls.kind in _ENGINE_KINDS or issubclass(cls, Ask | events.Moved):
            raise PluginError(f"{listed}, which would pass for one of the engine's own types.")
        if issubclass(cls, Action) and name not in self.perform:
            raise PluginError(f"{listed}, so it must implement gofish_perform.")
        if issubclass(cls, Decision) and name not in self.choices:
            raise PluginError(f"{listed}, so it must implement gofish_choices.")


def _guard(impl: pluggy.HookImpl, hook: str, offered: Sequence[str], fallback: Call | None) -> Call:
    """Wrap an implementation so that whatever goes wrong in it names the plugin and the hook."""
    function, check, may_pass = impl.function, CHECKS[hook], hook not in NEVER_NONE
    picks = [offered.index(name) for name in impl.argnames]
    run = slice(picks[0], picks[-1] + 1) if picks else slice(0)
    is_run = picks == list(range(len(offered)))[run]  # as most are, and a slice is quicker
    who = f"{impl.plugin_name!r}: {hook}"

    def call(*arguments: Any) -> Any:
        try:
            answer = function(*(arguments[run] if is_run else [arguments[i] for i in picks]))
            if check is yes_or_no and type(answer) is bool:
                return answer
            if answer is not None or not may_pass:
                return check(answer, *arguments)
        except Nonsense as wanted:
            raise PluginError(f"{who} must return {wanted}, not {safe_repr(answer)}.") from None
        except PluginError:
            raise  # from a hook further in, which has been named
        except RulesError as error:
            raise RulesError(f"{error} (From {who}.)") from error
        except Exception as error:
            problem = f"{type(error).__name__}: {printable(str(error))}"
            raise PluginError(f"{who} raised {problem}") from error
        return fallback(*arguments) if fallback else None

    return call
