"""Pictures that are drawn without Qt."""
