"""Sets the figures that the papers publish beside simulated ones."""
