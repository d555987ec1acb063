/* Kernels for NVRTC that use both generators with CUDA's own libraries, which are included before
 * ours or, with -DOURS_FIRST, after. Each adds its block's words to a total. */
#ifdef OURS_FIRST
#include "mtgp_device.cuh"
#include "mtgp_warp.cuh"
#endif

#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
#include <cuda/atomic>
#include <curand_kernel.h>

#include "mtgp_device.cuh"
#include "mtgp_warp.cuh"

template <class Random> __device__ void add_four_words(Random &random, uint64_t *total) {
    uint64_t mine = 0;
    for (int i = 0; i < 4; i++) {
        mine += random.draw_word();
    }
    const uint64_t sum = cub::BlockReduce<uint64_t, 256>().Sum(mine);
    if (cooperative_groups::this_thread_block().thread_rank() == 0) {
        cuda::atomic_ref<uint64_t, cuda::thread_scope_device>(*total).fetch_add(sum);
    }
}

extern "C" __global__ void block(const mtgp_device_streams *streams, uint64_t *total) {
    __shared__ mtgp_block_storage storage;
    mtgp_block_generator random(storage, streams);
    add_four_words(random, total);
}

extern "C" __global__ void warp(mtgp_key key, uint64_t *total) {
    mtgp_warp_generator random(key);
    add_four_words(random, total);
}
