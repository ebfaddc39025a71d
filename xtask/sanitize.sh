#!/bin/sh
# Cargo runs the compiler through this for our own crates, to build them for AddressSanitizer. A stable compiler
# takes that option only with this variable set. Guarding the stack too, or inlining the checks, would make the kernels
# slow to compile.
RUSTC_BOOTSTRAP=1 exec "$@" -Zsanitizer=address -Cllvm-args=-asan-stack=0 \
    -Cllvm-args=-asan-instrumentation-with-call-threshold=0
