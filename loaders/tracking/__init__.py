"""Tracking data: the neutral tables, providers' files and simulated matches."""
