"""`python -m browser`, and the bundle's entry point."""

import sys

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        import multiprocessing

        # In the bundle, child processes start through this file and must stop here.
        multiprocessing.freeze_support()

    from browser.cli.main import main

    main()
