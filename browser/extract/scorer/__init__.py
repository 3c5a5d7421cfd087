"""The learned model that says how likely each block is to be main content."""
