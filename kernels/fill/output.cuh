/* How a fill turns a stream's words into values. */
#ifndef MTGP_OUTPUT_CUH
#define MTGP_OUTPUT_CUH

#include "kernels/device/ring.cuh"
#include "kernels/fill/launch.h"
#include "kernels/fill/poisson.cuh"
#include "mtgp_convert.h"

namespace mtgp_detail {

/* Maps the words of a value to the bits that are stored. A kernel is compiled for one kind of
 * value or, with MTGP_KIND_NONE, for the three commonest, choosing as it runs. */
template <class Bits, mtgp_kind Kind, class Random = Bits> class format {
  public:
    typedef Bits bits;
    static constexpr int words = sizeof(Random) > sizeof(word) ? 2 : 1;
    /* Whether the kernel is worth unrolling, which costs time to compile. */
    static constexpr bool tuned = Kind != MTGP_KIND_NONE && Kind != MTGP_KIND_BELOW;
    static constexpr bool memory_bound = Kind != MTGP_KIND_NONE && Kind < MTGP_KIND_NORMAL;

    /* The arithmetic of a normal double is one long chain, which needs others to fill its waits. */
    static constexpr bool has_tails =
        sizeof(Bits) == 8 && (Kind == MTGP_KIND_NORMAL || Kind == MTGP_KIND_LOG_NORMAL);
    static constexpr int best_passes = !has_tails ? 1 : Kind == MTGP_KIND_NORMAL ? 4 : 2;
    static constexpr int passes_at_once =
        lap_words % (best_passes * pass_words) == 0 ? best_passes : 1;

    /* The whole block makes this, and then meets at a barrier. */
    MTGP_DEVICE explicit format(const mtgp_fill_request &request)
        : from_(request.from), interval_(request.interval),
          kind_(Kind == MTGP_KIND_NONE ? mtgp_facts_of(from_.type).kind : Kind) {
        if constexpr (Kind == MTGP_KIND_POISSON) {
            poisson_.prepare(from_.mean);
        }
    }

    template <int Values>
    MTGP_DEVICE void convert(const word (&from)[Values * words], Bits (&to)[Values]) const {
        Random random[Values];
#pragma unroll
        for (int k = 0; k < Values; k++) {
            const word first = from[k * words], last = from[k * words + words - 1];
            random[k] = words == 2 ? Random(uint64_t(last) << 32 | first)
                                   : Random(first >> (sizeof(Random) < sizeof(word) ? 32 : 0));
        }
        if constexpr (Kind == MTGP_KIND_POISSON) {
            poisson_.convert(random, to);
#ifdef __CUDA_ARCH__
        } else if constexpr (has_tails) {
            convert_normals(random, to);
#endif
        } else if (Kind != MTGP_KIND_NONE) {
            convert_as<Kind>(random, to);
        } else if (kind_ == MTGP_KIND_INTEGER) {
            convert_as<MTGP_KIND_INTEGER>(random, to);
        } else if (kind_ == MTGP_KIND_UNIFORM) {
            convert_as<MTGP_KIND_UNIFORM>(random, to);
        } else {
            convert_as<MTGP_KIND_NORMAL>(random, to);
        }
    }

  private:
#ifdef __CUDA_ARCH__
    /* Takes every value for a central one first, so that no branch comes between them. */
    template <int Values>
    MTGP_DEVICE void convert_normals(const Random (&random)[Values], Bits (&to)[Values]) const {
        bool central = true;
#pragma unroll
        for (int k = 0; k < Values; k++) {
            double z;
            central &= mtgp_normal_central(random[k], &z);
            double x = from_.deviation * z + from_.mean;
            if (Kind == MTGP_KIND_LOG_NORMAL) {
                central &= mtgp_exp_central(x, &x);
            }
            to[k] = __double_as_longlong(x);
        }
        if (!central) {
            Random again[Values];
#pragma unroll
            for (int k = 0; k < Values; k++) {
                again[k] = random[k];
            }
            convert_in_place(from_.mean, from_.deviation, again, Values);
#pragma unroll
            for (int k = 0; k < Values; k++) {
                to[k] = again[k];
            }
        }
    }

    /* Inline, this would push the central function's coefficients out of the registers. */
    __attribute__((noinline)) static __device__ void convert_in_place(double mean, double deviation,
                                                                      Random *values, int count) {
#pragma unroll 1
        for (int k = 0; k < count; k++) {
            values[k] = __double_as_longlong(mtgp_double_of(Kind, {}, mean, deviation, values[k]));
        }
    }
#endif

    template <mtgp_kind As, int Values>
    MTGP_DEVICE void convert_as(const Random (&random)[Values], Bits (&to)[Values]) const {
#pragma unroll
        for (int k = 0; k < Values; k++) {
            to[k] = Bits(mtgp_value_bits(As, sizeof(Bits), interval_, from_, random[k]));
        }
    }

    mtgp_distribution from_;
    mtgp_interval interval_;
    mtgp_kind kind_;
    poisson_converter poisson_;
};

} // namespace mtgp_detail

#endif
