"""The line: reads what the GM types, by the words that commands and rolls declare."""
