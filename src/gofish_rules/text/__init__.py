"""The game in words: sentences for events, and actions from what people type."""

from gofish_rules.text._check import Report, check
from gofish_rules.text._languages import ENGLISH, language, languages
from gofish_rules.text._narrator import Narrator

__all__ = ["ENGLISH", "Narrator", "Report", "check", "language", "languages"]
