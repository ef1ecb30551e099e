"""Go Fish in the browser, on the public API of gofish_rules."""
