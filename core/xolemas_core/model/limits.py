"""The largest inputs the engine takes. Its integer widths rely on them."""

SIDE = 2048
AGENTS = 128
TURNS = 100_000
COORDINATE = 100_000
WEIGHT = 10**9
REACH = 10**7
GAMES = 1_000_000
SEED = 2**63 - 1
SOLVED_MOVES = 100_000_000
FILE_BYTES = 64 * 2**20
POPULATION_BYTES = 2**30
