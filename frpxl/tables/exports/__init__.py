"""What analysis programs export."""
