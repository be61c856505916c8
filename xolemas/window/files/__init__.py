"""Opening, saving, importing and exporting. A failure becomes a notice, and loses nothing."""
