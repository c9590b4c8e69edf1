"""What this computer's spreadsheets expect between the cells of a CSV file."""

from PySide6.QtCore import QLocale


def csv_separator() -> str:
    # Where the comma is the decimal sign, Excel splits at semicolons alone.
    return ";" if QLocale.system().decimalPoint() == "," else ","
