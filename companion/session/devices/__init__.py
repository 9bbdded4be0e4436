"""Players' own devices: the seats that they hold, and what they are asked and answer."""
