"""The steps of each how-to, done in the real window. `docs.make_pictures` runs them."""
