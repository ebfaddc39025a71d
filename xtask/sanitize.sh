#!/bin/sh
# Cargo runs the compiler through this for our own crates, to build them for AddressSanitizer. A stable compiler
# takes that option only with this variable set. Guarding the stack too would make the inlined kernels slow to compile.
RUSTC_BOOTSTRAP=1 exec "$@" -Zsanitizer=address -Cllvm-args=-asan-stack=0
