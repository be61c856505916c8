"""Games on show: replays, and the game that a person is playing."""
