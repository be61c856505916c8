"""Opening, saving, importing and exporting. Whatever goes wrong becomes a notice, and what is open stays."""
