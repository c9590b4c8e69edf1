"""The manual in `resources/docs`, read inside the app."""
