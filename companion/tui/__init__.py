"""The Textual front end. `draw` turns boards into rows; `screens` handle keys and clicks."""
