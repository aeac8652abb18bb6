"""The anchorage of bonded FRP."""
