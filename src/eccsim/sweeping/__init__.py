"""Simulates every point of a grid of configs, and answers questions about them."""
