"""Judges the dump of an upsample layer, and finds out why it is wrong."""
