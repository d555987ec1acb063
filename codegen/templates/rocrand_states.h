/* What mtgp_rocrand.h knows of rocRAND's states. Include that header, not this one. */
#ifndef MTGP_ROCRAND_STATES_H
#define MTGP_ROCRAND_STATES_H

#include <hip/hip_runtime.h>
#include <rocrand/rocrand_kernel.h>
#include <stdlib.h>
#include <string.h>

#include "mtgp_rocrand_table.h"

/* Each state holds its set. */
static inline size_t mtgp_rocrand_bytes(int blocks) {
    return blocks > 0 ? static_cast<size_t>(blocks) * sizeof(rocrand_state_mtgp32) : 0;
}

static inline rocrand_status mtgp_rocrand_status_of(hipError_t result) {
    return result == hipSuccess            ? ROCRAND_STATUS_SUCCESS
           : result == hipErrorOutOfMemory ? ROCRAND_STATUS_ALLOCATION_FAILED
                                           : ROCRAND_STATUS_INTERNAL_ERROR;
}

/* rocRAND only reads the sets. */
static inline rocrand_status mtgp_rocrand_make_states(rocrand_state_mtgp32 *states,
                                                      const mtgp32_params_fast_t *sets, int blocks,
                                                      unsigned word) {
    return rocrand_make_state_mtgp32(states, const_cast<mtgp32_params_fast_t *>(sets), blocks,
                                     word);
}

/* Puts the saved words into a copy of the states, and returns whether the rest, the sets, agree. */
static inline bool mtgp_rocrand_take_words(rocrand_state_mtgp32 *copy, int blocks,
                                           const char *saved) {
    for (int block = 0; block < blocks; block++) {
        memcpy(&copy[block].m_state, saved + sizeof *copy * block, sizeof copy->m_state);
    }
    return memcmp(copy, saved, mtgp_rocrand_bytes(blocks)) == 0;
}

#define MTGP_ROCRAND_RING(state) ((state)->m_state.status)
#define MTGP_ROCRAND_PLACE(state) ((state)->m_state.offset)

/* Beyond 256 threads, rocRAND reads words that are not yet made. And it numbers threads by
 * threadIdx.x alone, so all rows of a block would get the same numbers. */
#ifdef __HIPCC__
#define MTGP_ROCRAND_BLOCK_IS_SOUND (blockDim.x <= 256 && blockDim.y * blockDim.z == 1)
#endif

#if defined(__HIPCC__) && !defined(rocrand)
#define rocrand(...) mtgp_guarded_rocrand(__VA_ARGS__)
#define rocrand_uniform(...) mtgp_guarded_rocrand_uniform(__VA_ARGS__)
#define rocrand_uniform_double(...) mtgp_guarded_rocrand_uniform_double(__VA_ARGS__)
#define rocrand_normal(...) mtgp_guarded_rocrand_normal(__VA_ARGS__)
#define rocrand_normal_double(...) mtgp_guarded_rocrand_normal_double(__VA_ARGS__)
#define rocrand_log_normal(...) mtgp_guarded_rocrand_log_normal(__VA_ARGS__)
#define rocrand_log_normal_double(...) mtgp_guarded_rocrand_log_normal_double(__VA_ARGS__)
#define rocrand_poisson(...) mtgp_guarded_rocrand_poisson(__VA_ARGS__)
#define rocrand_discrete(...) mtgp_guarded_rocrand_discrete(__VA_ARGS__)
#endif

#endif
