"""The line at the top of the window, which takes what happens in the GM's own words."""
