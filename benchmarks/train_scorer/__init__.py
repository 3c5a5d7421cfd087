"""Train the block scorer. Run `python -m benchmarks.train_scorer --help`."""
