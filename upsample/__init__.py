"""The Python side of the upsample operators."""
