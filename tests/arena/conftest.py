import sys

import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Work in a new folder, and give a function that writes a bot's file there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def write(name, choose="", top="", result="rng.choice(view.legal_actions)"):
        path = tmp_path / f"{name}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(
            f"import asyncio, os, sys, time\nimport gofish_rules as gf\n{top}\n"
            f"class Bot:\n    def choose(self, view, rng):\n        {choose}\n"
            f"        return {result}\n"
        )
        return f"{name}.py:Bot"

    return write


@pytest.fixture
def cached_bytecode(tmp_path_factory, monkeypatch):
    """Let the many processes of a test share their bytecode, wherever the source is."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
