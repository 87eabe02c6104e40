"""The tasks that belong to the upsample operators."""
