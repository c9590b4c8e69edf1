"""Who is at the table, their sheets and resistances, and their reactions."""
