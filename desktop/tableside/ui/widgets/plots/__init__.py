"""What every plot is built on."""
