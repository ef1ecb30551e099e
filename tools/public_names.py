"""The library's public names, for the tests that pin them and hold the manual to them."""

import importlib
import inspect

_INNER = "host plugin events variants text bots knowledge arena testing fast learning pettingzoo"
MODULES = ["gofish_rules", *(f"gofish_rules.{name}" for name in _INNER.split())]


def names_in(path):
    """Return a module's public objects by name, less those that the main module has too."""
    module, main = importlib.import_module(path), importlib.import_module(MODULES[0])
    return {
        name: getattr(module, name)
        for name in sorted(module.__all__)
        if module is main or getattr(main, name, None) is not getattr(module, name)
    }


def members_of(cls):
    """Return the public members that a class defines itself, in order of definition."""
    fields = [field.name for field in vars(cls).get("__attrs_attrs__", ()) if not field.inherited]
    names = dict.fromkeys([*fields, *vars(cls)])
    return {name: vars(cls).get(name) for name in names if not name.startswith("_")}


def public_objects():
    """Yield the full name and the value of each public object, and of each class's members."""
    for path in MODULES:
        for name, value in names_in(path).items():
            yield f"{path}.{name}", value
            if inspect.isclass(value):
                for member, inner in members_of(value).items():
                    yield f"{path}.{name}.{member}", inner


def signature(function):
    """Return a signature without its annotations, and with any long default as `...`."""
    found = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in found.parameters.values()]
    bare = [p.replace(default=...) if len(repr(p.default)) > 70 else p for p in bare]
    return str(found.replace(parameters=bare, return_annotation=found.empty))
