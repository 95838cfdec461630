#!/bin/bash
# The example scripts work with the installation alone, and outside tools accept what they write.
. tests/checks/lib/common.sh
need assimp gcc

install_in_scratch
cp -r docs/examples/. tests/checks/example-scripts/* "$scratch"
cd "$scratch"
[[ -s $prefix/share/levelc/scripts/lua/definitions/types.lua ]] || fail "the definitions for editors are not installed"
isolated /usr/bin/python3 use.py
