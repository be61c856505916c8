"""Random streams. Each derives from the seed, a purpose and a generation, never from the thread."""

import hashlib
import secrets
import struct
from enum import IntEnum


class StreamPurpose(IntEnum):
    """What a stream of random numbers is for. No two purposes share numbers."""

    PLAY = 0
    TRAINING = 1
    BREEDING = 2
    REFILL = 3
    EXPERIMENT = 4
    SIDE = 5
    SHRINKING = 6
    VERDICT = 7
    WEAK_SPOTS = 8
    REINFORCING = 9
    FLAWS = 10


def stream(seed: int, purpose: StreamPurpose, index: int = 0) -> int:
    """Return a 63-bit state that is unrelated to that of any other arguments."""
    digest = hashlib.blake2b(struct.pack("<QQQ", seed, purpose, index), digest_size=8).digest()
    return int.from_bytes(digest, "little") >> 1


def pick_seed(*wishes: int | None) -> int:
    """Return the first seed that is given, or a fresh one short enough to type in again."""
    return next((seed for seed in wishes if seed is not None), secrets.randbelow(1_000_000))
