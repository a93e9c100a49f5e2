"""Hand decisions to people through a Holdpoint console."""
