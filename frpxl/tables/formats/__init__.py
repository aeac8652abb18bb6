"""The file formats that tables come in."""
