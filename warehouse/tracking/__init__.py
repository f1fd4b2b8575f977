"""Writes tracking data and its expected passes into the warehouse."""
