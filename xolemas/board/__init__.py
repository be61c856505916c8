"""The board widget, which edits and displays, and the painters that thumbnails share."""
