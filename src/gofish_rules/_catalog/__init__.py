"""House rules, presets and bots by name."""
