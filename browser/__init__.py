"""Clew: a desktop browser that remembers what you read and answers from it."""

__version__ = "0.1.0"
