"""The largest inputs the engine takes. Its integer widths rely on them."""

SIDE = 2048
AGENTS = 128
TURNS = 100_000
COORDINATE = 100_000
WEIGHT = 10**9
REACH = 10**7
PLACES = 16
ZONES = 64
ITEM_GROUPS = 32
ITEMS = 20_000
SIGNALS = 4
MOODS = 8
PATROL = 255
RULES = 1000
"""For one agent."""
STEPS = 10**9
"""In the ranges of conditions."""
NO_WAY = 999
"""In conditions, no way counts as so many steps, or as width times height if that is more."""
EDGE_WEIGHT = 10**6
DRILLS = 1000
ROUTE = 2000
GAMES = 1_000_000
THREADS = 256
SEED = 2**63 - 1
SOLVED_MOVES = 100_000_000
FILE_BYTES = 64 * 2**20
FILE_ITEMS = 8_000_000
"""Commas, opening brackets and lines. Time and memory go by these, rather than by the bytes."""
LIST = 300_000
POPULATION_BYTES = 2**30
