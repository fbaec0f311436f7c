"""Plots of results, fit for print."""
