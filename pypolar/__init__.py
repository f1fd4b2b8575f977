"""The mathematics of both papers: arrays in, arrays out."""
