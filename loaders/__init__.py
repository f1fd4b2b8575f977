"""Readers that turn outside files and services into typed tables."""
