"""Working with a checkout of ops-cv: import, check and export."""
