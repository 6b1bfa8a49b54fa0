"""Sorting 64-bit keys. NumPy sorts values several times faster than it finds their order."""

import numpy as np
from numpy.typing import NDArray

from kindof.arrays import Ints, run_starts


def stable_order(keys: NDArray[np.uint64]) -> Ints:
    """As a stable argsort: sort the keys' top bits with their places below them, then settle the few ties."""
    place_bits = len(keys).bit_length()
    dropped = max(int(keys.max(initial=0)).bit_length() + place_bits - 64, 0)
    packed = keys >> np.uint64(dropped)
    packed <<= np.uint64(place_bits)
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    packed &= np.uint64((1 << place_bits) - 1)
    order = packed.view(np.int64)
    return order.take(np.argsort(keys.take(order), kind="stable")) if dropped else order


def distinct(keys: NDArray[np.uint64]) -> tuple[Ints, NDArray[np.int32]]:
    """Where each distinct key first stands, in ascending order of key; and each key's number among them."""
    order = stable_order(keys)
    new = run_starts(keys.take(order))
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = np.cumsum(new, dtype=np.int32) - 1
    return order[new], numbers
