"""What the arena and the kernel share: deals, entrants, totals and workers."""
