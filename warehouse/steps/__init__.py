"""Model steps: each reads views, calls pypolar and writes result tables."""
