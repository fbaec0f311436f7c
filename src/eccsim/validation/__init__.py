"""Checks an RTL waveform against the model. docs/validate.md is the guide."""
