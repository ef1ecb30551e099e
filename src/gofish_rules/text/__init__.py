"""The game in words: sentences for events, and actions from what people type."""

from gofish_rules.text._check import Report, check
from gofish_rules.text._narrator import Narrator
from gofish_rules.text._tables import ENGLISH, language, languages

__all__ = ["ENGLISH", "Narrator", "Report", "check", "language", "languages"]
