"""Cards, actions, events and errors: the frozen values that every layer shares."""
