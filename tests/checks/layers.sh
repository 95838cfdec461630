#!/bin/bash
# No #include crosses the layers of docs/architecture.md.
. tests/checks/lib/common.sh

python3 tests/checks/layers/layers.py
