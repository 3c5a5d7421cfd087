"""Measuring and training scripts. Run one with `python -m benchmarks.NAME`."""
