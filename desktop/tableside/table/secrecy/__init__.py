"""What the players may know of a result, and how it reaches them."""
