"""The SQL files, installed as `warehouse.sql`."""
