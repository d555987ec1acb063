#!/usr/bin/env bash
# Runs generated folders on a real GPU.
# shellcheck source=tests/support/support.sh
. "$MTGP_SOURCE/tests/support/support.sh"
# shellcheck source=tests/kernels/programs.sh
. "$MTGP_SOURCE/tests/kernels/programs.sh"
nvidia-smi -L 2>/dev/null | grep '^GPU' || skip "there is no GPU"
architecture=$(nvidia-smi --id=0 --query-gpu=compute_cap --format=csv,noheader | tr -d .)

for kind in "32 23209" "64 11213"; do
    read -r width mexp <<<"$kind"
    generate "$width" "$mexp" 3
    make -s -C "$width-$mexp" -j"$(nproc)" all check
    check_programs "$width" "$mexp"
    "./$width-$mexp/examples/example_pi" | grep -E '3\.141[3-8]' || fail "example_pi is wrong"
    check_misuse "$width-$mexp" "$NVCC" -arch=native
    expect_misuse unshared 'not declared __shared__'
    "$NVCC" -std=c++17 -I"$width-$mexp" -o run_beside_libraries -I"$width-$mexp/internal" \
        "$MTGP_SOURCE/tests/kernels/run_beside_libraries.cu" "$width-$mexp/libmtgp_cuda.a" -lcuda
    for order in -DOURS_FIRST -DOURS_LAST; do
        compile_beside_libraries "$width-$mexp" '' "-arch=sm_$architecture" $order
        ./run_beside_libraries kernel.cubin
    done
    if [ "${MTGP_LONG_TESTS:-}" = 1 ]; then
        make -s -C "$width-$mexp" check-large sanitize
    fi
done
