#!/usr/bin/env python3
"""Redraws the art and sounds in assets/: of everything, or of the parts named.

Needs `pip install pillow fonttools`.
"""

import importlib
import sys

PARTS = ["font", "shared", "flappy", "blocks", "raycaster", "car", "world", "catch"]

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        importlib.import_module(part).make()
