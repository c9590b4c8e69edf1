"""The forecast of a fight: in a dock for the table, and under a prepared encounter."""
