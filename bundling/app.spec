"""What PyInstaller runs. `python3 run.py bundle` starts it."""

from bundling.freezing import freeze

freeze()
