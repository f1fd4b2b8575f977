"""StatsBomb event data: where it comes from and how it is read."""
