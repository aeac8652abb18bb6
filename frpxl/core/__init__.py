"""What every layer shares: units, quantities, words, verdicts, errors and files."""
