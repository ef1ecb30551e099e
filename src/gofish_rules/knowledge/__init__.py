"""What a view proves and suggests about hidden cards, for bot authors."""

from gofish_rules.knowledge._knowledge import Knowledge
from gofish_rules.knowledge._sample import sample, samples

__all__ = ["Knowledge", "sample", "samples"]
