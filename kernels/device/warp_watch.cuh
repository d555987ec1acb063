/* Turns a warp that can never come together into a message.
 *
 * If some lanes wait at a plain __syncthreads while others wait for them in the generator, nothing
 * moves again, and a lane that waits in a vote cannot notice. So in a watched warp each lane first
 * counts itself in, and polls until all 32 have. Polling slows a kernel that diverges, and such a
 * mistake hangs many blocks at once, so only the first and last blocks of a grid are watched; in
 * a debug or checked build, all are. They also notice a second live generator, whose meetings would
 * mix with those of the first.
 */
#ifndef MTGP_WARP_WATCH_CUH
#define MTGP_WARP_WATCH_CUH

#include "generator/keyed.h"
#include "kernels/device/draws.cuh"

namespace mtgp_detail {

MTGP_DEVICE uint32_t warp_in_block() {
    return thread_in_block() / MTGP_WARP_LANES;
}

MTGP_DEVICE bool block_is_watched() {
#if defined(MTGP_CHECKED) || defined(__CUDACC_DEBUG__)
    return true;
#else
    const uint32_t from_last =
        (gridDim.x - 1 - blockIdx.x) | (gridDim.y - 1 - blockIdx.y) | (gridDim.z - 1 - blockIdx.z);
    return min(blockIdx.x | blockIdx.y | blockIdx.z, from_last) == 0;
#endif
}

/* Twice the number of times that this warp's lanes have arrived, plus 1 once one has given up. */
MTGP_DEVICE uint32_t *arrivals(uint32_t warp = warp_in_block()) {
    __shared__ uint32_t counts[1024 / MTGP_WARP_LANES];
    return &counts[warp];
}

/* Holds live_mark while the warp has a generator. Nothing clears shared memory before a block
 * starts, so the mark is long enough never to be there by chance. Only lane 0 touches it. */
constexpr uint64_t live_mark = 0x6d746770b7e15163;
MTGP_DEVICE volatile uint64_t &mark() {
    __shared__ uint64_t marks[1024 / MTGP_WARP_LANES];
    return marks[warp_in_block()];
}

/* For the whole warp. */
MTGP_DEVICE void start_watch() {
    if (thread_in_block() % MTGP_WARP_LANES == 0) {
        if (mark() == live_mark) {
            stop("a thread can have only one mtgp_warp_generator at a time: pass the first by "
                 "reference, or end its scope");
        }
        mark() = live_mark;
        *arrivals() = 0;
    }
    __syncwarp();
}

MTGP_DEVICE void end_watch() {
    if (block_is_watched() && thread_in_block() % MTGP_WARP_LANES == 0) {
        mark() = 0;
    }
}

/* Waits for the other lanes, and returns whether they came. */
MTGP_DEVICE bool warp_arrives(uint32_t warp) {
    constexpr uint32_t whole_warp = 2 * MTGP_WARP_LANES;
    uint32_t *count = arrivals(warp);
    const uint32_t meetings = atomicAdd(count, 2U) / whole_warp;
    patience wait;
    while (atomicAdd(count, 0U) / whole_warp == meetings) {
        if (wait.is_over()) {
            atomicOr(count, 1U);
            return false;
        }
        wait.nap();
    }
    return true;
}

/* For after a meeting. Inside one, or inline, it would cost a kernel thirty registers. */
__attribute__((noinline)) static __device__ inline void stop_if_abandoned() {
    if (atomicAdd(arrivals(), 0U) % 2 == 1) {
        stop("threads of a warp did not meet in mtgp_warp_generator within MTGP_WAIT_SECONDS. "
             "After uneven draws or early returns, call sync_block() in place of "
             "__syncthreads(). Before other collective operations, call sync_warp() and let no "
             "thread return early. Before long work that draws nothing, end the generator's scope");
    }
}

} // namespace mtgp_detail

#endif
