"""A beam with FRP bonded to its tension face."""
