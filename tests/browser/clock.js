// The page's timers, under a test's control, so that no test depends on the machine's speed.
{
  const later = setTimeout;
  const timeout = AbortSignal.timeout;
  let held = null;

  window.setTimeout = (work, delay = 0) => {
    if (delay > 5000) return later(work, delay * clock.patience);
    if (held && delay > 200) held.push(work);
    else return later(work, delay / 500);
  };
  AbortSignal.timeout = (delay) => timeout.call(AbortSignal, delay * clock.patience);

  window.clock = {
    patience: 10,
    /** Let no more time pass than lies between the taps of a double tap. */
    hold() {
      held = [];
    },
    release() {
      held?.forEach((work) => later(work));
      held = null;
    },
  };
}
