"""The one board widget, which both edits and displays, and the painter that it shares with thumbnails."""
