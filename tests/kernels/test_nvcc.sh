#!/usr/bin/env bash
# A generated folder builds with nvcc, NVRTC and CMake, and claims nothing without a GPU.
# shellcheck source=tests/support/support.sh
. "$MTGP_SOURCE/tests/support/support.sh"
# shellcheck source=tests/kernels/programs.sh
. "$MTGP_SOURCE/tests/kernels/programs.sh"
export CUDA_VISIBLE_DEVICES=

generate 32 11213 3
make -s -C 32-11213 ARCHS=80 NVCCFLAGS='-O0 -Werror all-warnings' all mtgp_check
expect_failure 77 'NOT CHECKED.*no GPU' ./32-11213/mtgp_check
expect_failure 2 'NOT CHECKED' make -C 32-11213 ARCHS=80 NVCCFLAGS='-O0 -Werror all-warnings' check
for program in sample32-cuda examples/example_{checkpoint,fill,pi}; do
    expect_failure 1 'no GPU' "./32-11213/$program"
done
expect_failure 2 'nvcc was not found' make -C 32-11213 NVCC=./absent

# The manual's example is both C and CUDA.
{
    printf '#include "mtgp_cuda.h"\n#include <stdio.h>\n'
    echo 'void example(float *on_device, uint64_t count, mtgp_cuda_stream stream) {'
    awk '/^```/ { inside = $0 == "```c"; next } inside' "$MTGP_SOURCE/docs/kernels.md"
    echo '}'
} >example.c
grep -q mtgp_cuda_fill example.c || fail "the manual has no example"
for language in c cu; do
    "$NVCC" -x $language -Werror all-warnings -I32-11213 -c example.c
done

block='#include "mtgp_device.cuh"
extern "C" __global__ void block_draws(const mtgp_device_streams *streams, double *out) {
    __shared__ mtgp_block_storage storage;
    mtgp_block_generator random(storage, streams);
    out[threadIdx.x] = random.draw_float(MTGP_FLOAT_NORMAL) + random.log_normal_double(0, 1);
    typedef mtgp_block_generator::word word;
    random.for_each_group<256>(9, [&](const word (&words)[4]) { *out += words[3]; });
}
'
warp='#include "mtgp_warp.cuh"
extern "C" __global__ void warp_draws(mtgp_key key, uint64_t *out) {
    mtgp_warp_generator random(key);
    out[threadIdx.x] = random.poisson(random.exponential()) + random.below(6);
}
'
for order in -DOURS_FIRST -DOURS_LAST; do
    compile_beside_libraries 32-11213 "$block$warp" -arch=compute_80 $order
done
./compile_with_nvrtc "$warp" -I32-11213 -arch=sm_80 -std=c++14

# The block generator needs only the width and exponent, so the largest states need no search.
mkdir headers
cp -r 32-11213/{*.h,*.cuh,internal} headers
for kind in "32 3217" "32 216091" "64 216091"; do
    read -r width mexp <<<"$kind"
    printf '#define MTGP_GEN_%s %s\n' WIDTH "$width" MEXP "$mexp" WARP_POS 0 >headers/mtgp_config.h
    ./compile_with_nvrtc "$block" -Iheaders -arch=sm_80 -std=c++14
done
expect_failure 1 'exponent up to 44497' ./compile_with_nvrtc "$warp" -Iheaders

[ "${MTGP_LONG_TESTS:-}" = 1 ] || exit 0
generate 64 3217 3
make -s -C 64-3217 ARCHS='sm_75, 90' all mtgp_check mtgp_bench libmtgp_cuda.so
expect_failure 1 'no GPU' ./64-3217/mtgp_bench

command -v cmake >/dev/null || exit 0
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(user LANGUAGES C CXX CUDA)
add_subdirectory(64-3217)
add_executable(fill 64-3217/examples/example_fill.c)
add_executable(pi 64-3217/examples/example_pi.cu)
target_link_libraries(fill PRIVATE mtgp_cuda)
target_link_libraries(pi PRIVATE mtgp_cuda)
END
cmake -S . -B cmake-build -DCMAKE_CUDA_COMPILER="$NVCC" -DCMAKE_CUDA_ARCHITECTURES=80
cmake --build cmake-build --target fill pi mtgp_check
expect_failure 1 'no GPU' cmake-build/fill
