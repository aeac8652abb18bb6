"""The words that users type, each defined once for estimates and design alike."""
