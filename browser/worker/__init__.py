"""The low-priority process that remembers visited pages, and the window's link to it."""
