/* Where the lanes of a warp come together, from wherever they are in a kernel.
 *
 * A lane that needs its warp brings an errand to meet_warp. That is never inlined, so all lanes
 * vote and shuffle at one point of the program, which is what CUDA defines. The warp sees to the
 * first errand of this list that any lane has:
 *
 *     draw         it steps the stream; lanes with other errands drop their words and wait on
 *     sync_block   it begins the next phase, after a barrier that leaving lanes attend too
 *     sync_warp    it begins the next phase
 *     leave        all are done
 *
 * Invariant: a lane asks to draw only when it has used all its words, and once it has any other
 * errand it takes no more words in that phase. So each step gives every lane that is still drawing
 * exactly its next group, whatever the others do.
 */
#ifndef MTGP_WARP_MEETING_CUH
#define MTGP_WARP_MEETING_CUH

#include "kernels/device/warp_stream.cuh"
#include "kernels/device/warp_watch.cuh"

namespace mtgp_detail {

enum class errand {
    draw,
    sync_block,
    sync_warp,
    leave,
    none
};

/* Whether the whole warp runs this very instruction, so that it has no need to meet. The errand is
 * in the text so that the optimiser cannot merge two of these from different branches. */
template <errand Errand> MTGP_DEVICE bool all_here() {
#ifdef __CUDA_ARCH__
    uint32_t lanes;
    asm volatile("activemask.b32 %0; // %1" : "=r"(lanes) : "n"(int(Errand)) : "memory");
    return lanes == all_lanes;
#else
    return __activemask() == all_lanes;
#endif
}

/* The barrier of __syncthreads, in the form that warps may reach at different places. */
MTGP_DEVICE void block_barrier() {
    __barrier_sync(0);
}

/* A copy that the optimiser cannot make earlier, or see through. Left alone, it clears
 * a lane's words in every meeting, and moves them twice for each draw. */
template <class Value> MTGP_DEVICE Value made_here(Value value) {
#ifdef __CUDA_ARCH__
    if (sizeof(Value) == 4) {
        uint32_t copy;
        asm volatile("mov.b32 %0, %1;" : "=r"(copy) : "r"(uint32_t(value)));
        return copy;
    }
    uint64_t copy;
    asm volatile("mov.b64 %0, %1;" : "=l"(copy) : "l"(uint64_t(value)));
    return Value(copy);
#else
    return value;
#endif
}

/* What a lane keeps of its warp's stream. */
struct warp_lane {
    static constexpr int group = warp_stream::group;
    /* Below `group`, the stage counts the words of the first group, which a lane makes alone. From
     * `running` on, the stream has begun; all lanes get there in the same meeting. */
    static constexpr int running = group + 1;
    static constexpr int mismatched = -1; /* its sync_warp met a sync_block */
    /* In a watched block, `set` also holds this flag, and below it the warp's number there. */
    static constexpr uint32_t watched = 1U << 31, set_bits = 16;

    warp_stream stream;
    word words[group];
    mtgp_start start;
    uint32_t set;
    int stage;

    MTGP_DEVICE const warp_set &rows() const {
        return warp_sets[set % (1U << set_bits)];
    }
    MTGP_DEVICE void begin() {
        stream.begin(rows(), start);
        stage = running;
    }
    MTGP_DEVICE void next_phase() {
        start = mtgp_move_start(start, 0, 1);
        stage = 0;
    }
    MTGP_DEVICE const warp_lane &empty_handed() {
#pragma unroll
        for (word &each : words) {
            each = made_here(word(0));
        }
        return *this;
    }
};

/* The lane comes in pieces because a larger argument would go through memory. */
__attribute__((noinline)) static __device__ inline warp_lane
meet_warp(warp_stream stream, mtgp_start start, uint32_t set, int stage, errand mine) {
    warp_lane lane;
    lane.stream = stream, lane.start = start, lane.set = set, lane.stage = stage;
    for (;;) {
        if ((set & lane.watched) != 0 && !warp_arrives((set & ~lane.watched) >> lane.set_bits)) {
            return lane.empty_handed();
        }
        if (__any_sync(all_lanes, mine == errand::draw)) {
            /* The lanes agree. The vote tells the compiler so; at a branch that it doubts, it may
             * part them again, and each shuffle then takes several times as long. */
            const bool begins = __any_sync(all_lanes, lane.stage < lane.running);
            if (begins) {
                lane.set = made_here(lane.set); /* or the rows' address is found beforehand */
                lane.begin();
            }
            lane.stream.step(lane.words);
            if (mine == errand::draw && !begins) { /* each lane has made the first group alone */
                return lane;
            }
        } else if (__all_sync(all_lanes, mine == errand::leave)) {
            return lane.empty_handed();
        } else {
            lane.next_phase();
            if (__any_sync(all_lanes, mine == errand::sync_block)) {
                block_barrier();
                lane.stage = mine == errand::sync_warp ? lane.mismatched : 0;
            }
            if (mine != errand::leave) {
                return lane.empty_handed();
            }
        }
    }
}

} // namespace mtgp_detail

#endif
