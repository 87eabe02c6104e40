"""Runs operators from Python, in a worker process."""
