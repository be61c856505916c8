"""What has state but no pixels: the open scenario, training, playback and background jobs."""
