"""Ball and player physics, and expected passes from tracking data (Anzer and Bauer)."""
