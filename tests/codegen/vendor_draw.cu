/* vendor_draw FIRST BLOCKS WORDS SEED THREADS: draws with the real curand(), or with -DROCRAND the
 * real rocrand(), and writes the raw words block after block. The states go by way of memory of
 * the program's own and a checkpoint. Exits 3 if the helper refuses the
 * range and 77 without a GPU. Without a GPU compiler, blocks of one thread run on the CPU. With
 * -DSHARED_STATE, blocks draw from one state at once. */
#if !defined(__CUDACC__) && !defined(__HIPCC__)
#include "vendor_on_host.hpp"
#endif

#ifdef ROCRAND
#include "mtgp_rocrand.h"
#include <hiprand/hiprand_kernel.h>
using state_type = hiprandStateMtgp32_t;
#define RUNTIME(name) hip##name
#define CALL(name) mtgp_rocrand_##name
#define DRAW(state) rocrand(state)
#define PLACE MTGP_ROCRAND_PLACE
#define OUT_OF_RANGE ROCRAND_STATUS_OUT_OF_RANGE
#define FOREIGN ROCRAND_STATUS_TYPE_ERROR
#else
#include "mtgp_curand.h"
using state_type = curandStateMtgp32_t;
#define RUNTIME(name) cuda##name
#define CALL(name) mtgp_curand_##name
#define DRAW(state) curand(state)
#define PLACE MTGP_CURAND_PLACE
#define OUT_OF_RANGE CURAND_STATUS_OUT_OF_RANGE
#define FOREIGN CURAND_STATUS_TYPE_ERROR
#endif

#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void draw(state_type *states, unsigned *out, unsigned words) {
    for (unsigned i = threadIdx.x; i < words; i += blockDim.x) {
#ifndef SHARED_STATE
        out[size_t{blockIdx.x} * words + i] = DRAW(&states[blockIdx.x]);
#else
#ifdef VENDOR_ON_HOST
        PLACE(states) = 0; /* what each block saw when they began together */
#endif
        out[size_t{blockIdx.x} * words + i] = DRAW(states);
#endif
    }
}

/* Frees the states, and restores them in memory of its own, over another seed. States of other
 * sets, such as another rank has, must refuse them. */
static bool move_states(state_type **states, int blocks, unsigned long long seed, int first) {
    const size_t bytes = CALL(bytes)(blocks);
    std::vector<char> saved(bytes);
    void *memory = nullptr;
    if (RUNTIME(Malloc)(&memory, bytes) != RUNTIME(Success)) {
        return false;
    }
    state_type *own = static_cast<state_type *>(memory);
    const bool moved = CALL(seed)(own, bytes - 1, blocks, seed, first) == OUT_OF_RANGE &&
                       CALL(save)(*states, blocks, saved.data(), bytes - 1) == OUT_OF_RANGE &&
                       CALL(save)(*states, blocks, saved.data(), bytes) == 0 &&
                       RUNTIME(Free)(*states) == RUNTIME(Success) &&
                       CALL(seed)(own, bytes, blocks, seed, 0) == 0 &&
                       CALL(restore)(own, blocks, saved.data(), bytes) == (first ? FOREIGN : 0) &&
                       CALL(seed)(own, bytes, blocks, seed + 1, first) == 0 &&
                       CALL(restore)(own, blocks + 1, saved.data(), bytes) == OUT_OF_RANGE &&
                       CALL(restore)(own, blocks, saved.data(), bytes) == 0;
    *states = own;
    return moved;
}

int main(int argc, char **argv) {
    if (argc != 6) {
        return 2;
    }
    const int first = std::atoi(argv[1]), blocks = std::atoi(argv[2]);
    const unsigned words = std::atoi(argv[3]), threads = std::atoi(argv[5]);
    int devices = 0;
    if (RUNTIME(GetDeviceCount)(&devices) != RUNTIME(Success) || devices == 0) {
        return 77;
    }
    state_type *states = nullptr;
    const unsigned long long seed = std::strtoull(argv[4], nullptr, 0);
    const auto status = CALL(create)(&states, blocks, seed, first);
    if (status != 0) {
        return status == OUT_OF_RANGE && states == nullptr ? 3 : 1;
    }
    if (!move_states(&states, blocks, seed, first)) {
        return 4;
    }
    std::vector<unsigned> drawn(size_t{words} * blocks);
    const size_t bytes = drawn.size() * sizeof drawn[0];
    void *out = nullptr;
    if (RUNTIME(Malloc)(&out, bytes) != RUNTIME(Success)) {
        return 1;
    }
#ifdef VENDOR_ON_HOST
    for (blockIdx.x = 0; threads == 1 && blockIdx.x < unsigned(blocks); blockIdx.x++) {
        draw(states, static_cast<unsigned *>(out), words);
    }
#else
    draw<<<blocks, threads>>>(states, static_cast<unsigned *>(out), words);
#endif
    return RUNTIME(GetLastError)() != RUNTIME(Success) ||
           RUNTIME(Memcpy)(drawn.data(), out, bytes, RUNTIME(MemcpyDeviceToHost)) !=
               RUNTIME(Success) ||
           RUNTIME(Free)(out) != RUNTIME(Success) || RUNTIME(Free)(states) != RUNTIME(Success) ||
           std::fwrite(drawn.data(), 1, bytes, stdout) != bytes;
}
