"""Tells PyInstaller where this library's hook is. The entry point `pyinstaller40` names it."""


def hook_dirs() -> list[str]:
    """Return this folder."""
    return list(__path__)
