"""Sending bots and house rules to another process.

Pickle sends a class by its name. What has no name that the other process can import, such as a
class in a notebook, is sent whole by cloudpickle, which is an optional extra.
"""

import io
import pickle
from types import FunctionType
from typing import Any

import attrs

from gofish_rules._catalog.files import import_file, imported_files
from gofish_rules._matches.forfeits import named
from gofish_rules._values.errors import PluginError, missing_extra


@attrs.frozen
class Parcel:
    """A pickled value, with the path and source of each uninstalled file that it needs.

    Attributes:
        is_whole: Whether it took cloudpickle.
    """

    data: bytes
    files: tuple[tuple[str, bytes], ...]
    is_whole: bool

    def open(self) -> Any:
        for path, source in self.files:
            import_file(path, source)
        try:
            return pickle.loads(self.data)
        except Exception as error:
            raise PluginError(
                "Another process can't find a bot or a house rule. Define them at the top level "
                f'of a module, outside `if __name__ == "__main__":`. {named(error)}'
            ) from error


def parcel_of(value: object, shares_main: bool) -> Parcel:
    """Pack a value for a process that has this one's `__main__` module, or that lacks it."""
    try:
        data, modules = _pickled(value, pickle.Pickler)
        is_whole = "__main__" in modules and not shares_main
    except Exception:
        is_whole = True
    if is_whole:
        pickler = pickler_class(is_whole=True)
        try:
            data, modules = _pickled(value, pickler)
        except Exception as error:
            raise PluginError(
                "A bot or a house rule can't be sent to another process. Define it at the top "
                f"level of a module that you import. {named(error)}"
            ) from error
    files = tuple(file for module, file in imported_files().items() if module in modules)
    return Parcel(data, files, is_whole)


def pickler_class(is_whole: bool) -> Any:
    """Return pickle's pickler, or the one that sends classes whole."""
    if not is_whole:
        return pickle.Pickler
    try:
        import cloudpickle  # type: ignore[import-untyped]
    except ImportError as error:
        raise PluginError(
            "Another process can't import a bot or a house rule that is defined in a notebook, "
            "in a function or in the running script. Move it to the top level of a module, and "
            f"import it. {missing_extra('Leaving it where it is', 'cloudpickle')}"
        ) from error
    return cloudpickle.Pickler


def _pickled(value: object, pickler: Any) -> tuple[bytes, set[str]]:
    """Return a pickle, and the modules of the classes and functions in it."""
    modules: set[str] = set()

    class Noting(pickler):  # type: ignore[misc]
        def persistent_id(self, item: object) -> None:
            if isinstance(item, type | FunctionType):
                modules.add(item.__module__)

    data = io.BytesIO()
    Noting(data).dump(value)
    return data.getvalue(), modules
