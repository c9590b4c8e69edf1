from tableside.table import for_games as table

FIGURES = (table.stock_figure("jackdaw", "Jackdaw", pluck=4, nerve=2),)
