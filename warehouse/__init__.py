"""Builds, checks and opens the DuckDB file."""
