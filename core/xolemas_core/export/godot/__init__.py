"""The scene and the pictures of the Godot project that an export makes."""
