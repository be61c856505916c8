"""The web page: a scenario as a game in one `index.html`. Its source is in `resources/web/`."""
