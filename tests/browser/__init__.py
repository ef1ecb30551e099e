"""The browser table, in real Chromium. As a package, these tests share one browser."""
