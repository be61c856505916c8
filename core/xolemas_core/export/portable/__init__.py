"""Deciding and the rules of a turn, written once. Every exported runtime is generated from this.

It is also the plain reference for the kernels. It runs as it stands, and keeps to a subset of
Python that `export/emit` translates:

- Values are `int` (32 bits), `Long`, `bool`, text, records, `list`, the read-only `Sequence`,
  `Array`, and `dict` with `Long` keys.
- Records are dataclasses without methods. The frozen ones are read from the data file. Records
  must not refer to each other in a circle, because GDScript would never free them.
- Statements are assignment, `if`, `while`, `for` over a list or a `range`, `break` and `return`.
  A variable belongs to the block that first assigns it, and a condition is a `bool`.
- Calls are to functions of this package, `len`, `abs`, `min`, `max`, `int`, `Long`, `filled`,
  `frozen` and `append`. A `dict` begins as `{}`, and is searched with `in` and `not in`.
- There are no comprehensions, lambdas, tuples, sets, bit operations or `None`.
- A constant may be any Python expression, since it is emitted as its value.
- All modules share one namespace.
"""
