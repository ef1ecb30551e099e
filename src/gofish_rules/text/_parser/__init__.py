"""From what people type to an action. `parser.py` is where to start."""
