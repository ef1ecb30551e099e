"""The house rules of the cookbook and of the examples, as a reader would copy them."""

import re
import sys
from types import ModuleType

from gofish_bluff import Bluff
from helpers import ROOT
from literature import Literature
from winning_books import WinningBooks

import gofish_rules as gf

cookbook = sys.modules["cookbook"] = ModuleType("cookbook")
for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/cookbook.md").read_text(), re.S):
    exec(code, vars(cookbook))

RECIPES = [
    value
    for value in vars(cookbook).values()
    if isinstance(value, type) and issubclass(value, gf.Variant) and value.__module__ == "cookbook"
]
OTHERS_RULES = [*RECIPES, Bluff, Literature, WinningBooks]
