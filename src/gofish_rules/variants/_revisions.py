"""What the rules that have been corrected share."""

from gofish_rules.plugin import Variant


def keep_first_revision(subclass: type[Variant], corrected: type[Variant]) -> None:
    """Keep a subclass from inheriting a corrected rule's revision.

    A subclass is someone's own rule, with saves of its own, so it plays as revision 1 did.
    """
    source = next(cls for cls in subclass.__mro__ if "revision" in vars(cls))
    if source is corrected:
        subclass.revision = 1
