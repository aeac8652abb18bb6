"""What each command and its ribbon button does."""
