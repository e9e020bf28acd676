"""Runs cases, scores them and reports."""
