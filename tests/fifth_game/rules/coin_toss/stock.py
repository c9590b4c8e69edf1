from tableside.table.preparation.library import stock_figure

FIGURES = (stock_figure("jackdaw", "Jackdaw", pluck=4, nerve=2),)
