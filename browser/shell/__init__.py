"""Everything that uses Qt: the window, tabs, capture, panel, overlay and dialogs."""
