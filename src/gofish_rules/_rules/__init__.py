"""The hooks, the standard answers to them, and `Rules`, which combines variants."""
