"""The on-device model: its runtime, its download, and the provider made of them."""
