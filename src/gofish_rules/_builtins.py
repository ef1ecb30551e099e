"""The library's own plugin. The catalog loads it as it would a stranger's."""

from gofish_rules import variants
from gofish_rules.bots._expert import Expert
from gofish_rules.bots._forgetful import Forgetful
from gofish_rules.bots._listener import Listener
from gofish_rules.bots._playmate import Playmate
from gofish_rules.plugin import Bot, Preset, Variant, hookimpl
from gofish_rules.variants._presets import PRESETS


@hookimpl
def gofish_variants() -> list[type[Variant]]:
    return [getattr(variants, name) for name in variants.__all__]


@hookimpl
def gofish_presets() -> tuple[Preset, ...]:
    return PRESETS


@hookimpl
def gofish_bots() -> list[type[Bot]]:
    return [Forgetful, Listener, Expert, Playmate]
