/* What mtgp_curand.h knows of cuRAND's states. Include that header, not this one. */
#ifndef MTGP_CURAND_STATES_H
#define MTGP_CURAND_STATES_H

#include <curand_kernel.h>
#include <curand_mtgp32_host.h>
#include <stddef.h>

#include "mtgp_curand_table.h"

/* A state finds its set through a pointer and an index below 200. So each group of 200 states has
 * a table of its own, and the tables follow the states in the same memory. */
static inline size_t mtgp_curand_bytes(int blocks) {
    const size_t count = blocks > 0 ? static_cast<size_t>(blocks) : 0;
    const size_t tables = (count + CURAND_NUM_MTGP32_PARAMS - 1) / CURAND_NUM_MTGP32_PARAMS;
    return count * sizeof(curandStateMtgp32_t) + tables * sizeof(mtgp32_kernel_params_t);
}

static inline mtgp32_kernel_params_t *mtgp_curand_table_of(curandStateMtgp32_t *states, int blocks,
                                                           int block) {
    return reinterpret_cast<mtgp32_kernel_params_t *>(states + blocks) +
           block / CURAND_NUM_MTGP32_PARAMS;
}

static inline curandStatus_t mtgp_curand_status_of(cudaError_t result) {
    return result == cudaSuccess                 ? CURAND_STATUS_SUCCESS
           : result == cudaErrorMemoryAllocation ? CURAND_STATUS_ALLOCATION_FAILED
                                                 : CURAND_STATUS_INITIALIZATION_FAILED;
}

static inline curandStatus_t mtgp_curand_make_states(curandStateMtgp32_t *states,
                                                     const mtgp32_params_fast_t *sets, int blocks,
                                                     unsigned word) {
    const int group = CURAND_NUM_MTGP32_PARAMS;
    curandStatus_t status = CURAND_STATUS_SUCCESS;
    for (int done = 0; done < blocks && status == CURAND_STATUS_SUCCESS; done += group) {
        const int count = blocks - done < group ? blocks - done : group;
        mtgp32_kernel_params_t *table = mtgp_curand_table_of(states, blocks, done);
        mtgp32_params_fast_t padded[group] = {};
        memcpy(padded, sets + done, sizeof *sets * static_cast<size_t>(count));
        status = curandMakeMTGP32Constants(padded, table);
        if (status == CURAND_STATUS_SUCCESS) {
            status = curandMakeMTGP32KernelState(states + done, padded, table, count,
                                                 word + static_cast<unsigned>(done));
        }
    }
    return status;
}

/* Puts the saved words into a copy of the states, and returns whether their sets agree. The copy
 * keeps its pointers, as the saved ones are another run's. */
static inline bool mtgp_curand_take_words(curandStateMtgp32_t *copy, int blocks,
                                          const char *saved) {
    for (int block = 0; block < blocks; block++, saved += sizeof *copy) {
        memcpy(&copy[block], saved, offsetof(curandStateMtgp32_t, pIdx));
    }
    const size_t table_bytes = mtgp_curand_bytes(blocks) - sizeof *copy * blocks;
    return memcmp(copy + blocks, saved, table_bytes) == 0;
}

#define MTGP_CURAND_RING(state) ((state)->s)
#define MTGP_CURAND_PLACE(state) ((state)->offset)

/* Beyond 256 threads, cuRAND reads words that are not yet made. And it numbers the threads of a
 * third dimension rightly only if that is as long as the first. */
#define MTGP_CURAND_BLOCK_IS_SOUND                                                                 \
    (blockDim.x * blockDim.y * blockDim.z <= 256 && (blockDim.z == 1 || blockDim.z == blockDim.x))

#ifndef curand
#define curand(...) mtgp_guarded_curand(__VA_ARGS__)
#define curand_uniform(...) mtgp_guarded_curand_uniform(__VA_ARGS__)
#define curand_uniform_double(...) mtgp_guarded_curand_uniform_double(__VA_ARGS__)
#define curand_normal(...) mtgp_guarded_curand_normal(__VA_ARGS__)
#define curand_normal_double(...) mtgp_guarded_curand_normal_double(__VA_ARGS__)
#define curand_log_normal(...) mtgp_guarded_curand_log_normal(__VA_ARGS__)
#define curand_log_normal_double(...) mtgp_guarded_curand_log_normal_double(__VA_ARGS__)
#define curand_poisson(...) mtgp_guarded_curand_poisson(__VA_ARGS__)
#define curand_discrete(...) mtgp_guarded_curand_discrete(__VA_ARGS__)
/* cuRAND's own stores its word in the wrong place, which spoils the stream. */
#define curand_mtgp32_single(state) (1 + static_cast<float>(curand(state) >> 9) / (1 << 23))
#endif

#endif
