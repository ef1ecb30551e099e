"""Games as records: saves, replay, and actions from JSON."""
