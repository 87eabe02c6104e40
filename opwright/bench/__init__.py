"""Modelled times: case lists, results, profiles, and the calibration of the cycle model."""
