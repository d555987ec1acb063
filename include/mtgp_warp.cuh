/* Random numbers inside your own kernel, on any grid. For nvcc and NVRTC; needs no linking.
 *
 *     __global__ void kernel(mtgp_key key) {
 *         mtgp_warp_generator random(key);
 *         float x = random.normal();
 *     }
 *     kernel<<<blocks, 256>>>(mtgp_cuda_next_key(generator, stream, &error));
 *
 * Blocks are whole warps, and all threads construct the generator, outside any branch and one at a
 * time. After that they may branch, return early and draw different amounts. A warp steps its
 * stream together, so its threads then meet by sync_block or sync_warp, not at barriers of their
 * own.
 *
 * Members that draw, beside those below: uniform, normal, log_normal and exponential, each also
 * with _double; poisson, below, draw_uint32, draw_uint64, draw_float and draw_double.
 */
#ifndef MTGP_WARP_CUH
#define MTGP_WARP_CUH

#include "mtgp_config.h"

#if MTGP_GEN_WARP_POS == 0
#error                                                                                             \
    "mtgp_warp_generator needs an exponent up to 44497, and sets with N - pos of 32 or more. For this folder's sets, use mtgp_block_generator, from mtgp_device.cuh."
#else

#include "kernels/device/draws.cuh"
#include "kernels/device/warp_meeting.cuh"
#include "kernels/device/warp_watch.cuh"

class mtgp_warp_generator : public mtgp_detail::draws<mtgp_warp_generator> {
    typedef mtgp_detail::errand errand;

  public:
    MTGP_DEVICE explicit mtgp_warp_generator(mtgp_key key) {
        using namespace mtgp_detail;
        const uint32_t warps = blockDim.x * blockDim.y * blockDim.z / warp_lanes;
        const uint64_t warp = block_number() * warps + warp_in_block();
        lane_.set = mtgp_warp_set_index(warp, warp_set_count);
        /* One branch for all that is rare, since it shows in a kernel that draws once. */
        const bool whole = __ballot_sync(all_lanes, true) == all_lanes;
        const bool watched = block_is_watched();
        if (!whole || watched || key.replayed != nullptr) {
            if (!whole) {
                stop("mtgp_warp_generator needs whole warps: give blocks a multiple of 32 threads, "
                     "and construct it before any thread returns");
            }
            key = key.replayed != nullptr ? *key.replayed : key;
            if ((key.bits[0] | key.bits[1]) == 0) { /* the first block sees to this for all */
                stop("the mtgp_key is empty: it is not from mtgp_cuda_next_key, or that call "
                     "failed");
            }
            if (watched) {
                lane_.set |= warp_lane::watched | warp_in_block() << warp_lane::set_bits;
                start_watch();
            }
        }
        lane_.start = mtgp_move_start({key.bits[0], key.bits[1]}, warp, 0);
    }

    /* A thread that is done goes on stepping the stream for the rest of its warp. */
    MTGP_DEVICE ~mtgp_warp_generator() {
        if (!mtgp_detail::all_here<errand::leave>()) {
            meet(errand::leave);
        }
        mtgp_detail::end_watch();
    }

    mtgp_warp_generator(const mtgp_warp_generator &) = delete;
    mtgp_warp_generator &operator=(const mtgp_warp_generator &) = delete;

    MTGP_DEVICE word draw_word() {
#pragma unroll
        for (int k = 1; k < hand; k++) {
            lane_.words[k - 1] = mtgp_detail::made_here(lane_.words[k]);
        }
        if (in_hand_ == 0) {
            refill();
        }
        in_hand_--;
        return lane_.words[0];
    }

    /* Calls body(word) with each of this thread's next count words. This is quicker than single
     * draws while the warp's threads keep together. The body must not draw or sync. */
    template <class Body> MTGP_DEVICE void for_each_word(uint32_t count, Body body) {
        while (count > 0) {
            if (in_hand_ == 0 && count >= group && mtgp_detail::all_here<errand::none>()) {
                whole_groups(count, body);
            }
            if (count > 0) {
                body(draw_word());
                count--;
            }
        }
    }

    /* The same with the values that normal() would give. */
    template <class Body> MTGP_DEVICE void for_each_normal(uint32_t count, Body body) {
        for_each_word(count, [&](word bits) {
            body(mtgp_normal_float(uint32_t(bits >> (mtgp_detail::width - 32))));
        });
    }

    /* Waits for the threads of the warp that have not ended their generator. Then the next phase
     * begins: a fresh stream, so that no thread's numbers depend on what its neighbours drew. */
    MTGP_DEVICE void sync_warp() {
        sync<errand::sync_warp>();
    }

    /* The same, and then a barrier for the block, in place of __syncthreads. */
    MTGP_DEVICE void sync_block() {
        sync<errand::sync_block>();
    }

  private:
    static constexpr int group = mtgp_detail::warp_lane::group;
    /* Each draw moves up the words in hand. The rest of a group is held behind them, unmoved. */
    static constexpr int hand = group < 4 ? group : 4;
    static constexpr int running = mtgp_detail::warp_lane::running, holding = running + 1;

    MTGP_DEVICE void refill() {
        if (lane_.stage < group) {
            lane_.words[0] = lane_.stream.first_word(lane_.rows(), lane_.start, lane_.stage++);
            in_hand_ = 1;
            return;
        }
        in_hand_ = hand;
        if (hand < group && lane_.stage == holding) {
#pragma unroll
            for (int k = hand; k < group; k++) {
                lane_.words[k - hand] = lane_.words[k];
            }
            lane_.stage = running;
            return;
        }
        if (lane_.stage == running && mtgp_detail::all_here<errand::draw>()) {
            lane_.stream.step(lane_.words);
        } else {
            meet(errand::draw);
        }
        lane_.stage = hand < group ? holding : running;
    }

    /* The whole warp is here. Takes off count as many groups as all its threads want. */
    template <class Body> MTGP_DEVICE void whole_groups(uint32_t &count, Body &body) {
        using namespace mtgp_detail;
        if (__all_sync(all_lanes, lane_.stage == 0)) {
            lane_.begin();
        } else if (!__all_sync(all_lanes, lane_.stage == running)) {
            return;
        }
        /* After a lap each chunk is back in its own registers, so none has to be moved. */
        groups<warp_stream::chunks>(count, body);
        groups<1>(count, body);
    }

    template <int Steps, class Body> MTGP_DEVICE void groups(uint32_t &count, Body &body) {
#pragma unroll 1
        for (; __all_sync(mtgp_detail::all_lanes, count >= Steps * group); count -= Steps * group) {
#pragma unroll
            for (int step = 0; step < Steps; step++) {
                word made[group];
                lane_.stream.step(made);
#pragma unroll
                for (int k = 0; k < group; k++) {
                    body(made[k]);
                }
            }
        }
    }

    template <errand Errand> MTGP_DEVICE void sync() {
        in_hand_ = 0;
        if (mtgp_detail::all_here<Errand>()) {
            lane_.next_phase();
            if (Errand == errand::sync_block) {
                mtgp_detail::block_barrier();
            }
        } else {
            meet(Errand);
            if (Errand == errand::sync_warp && lane_.stage == lane_.mismatched) {
                mtgp_detail::stop("some threads of a warp called sync_warp() where others called "
                                  "sync_block(): all must make the same calls");
            }
        }
    }

    MTGP_DEVICE void meet(errand mine) {
        using namespace mtgp_detail;
        lane_ = meet_warp(lane_.stream, lane_.start, lane_.set, lane_.stage, mine);
        /* A leaving lane asks afresh, so that it takes nothing back from the meeting. */
        if (mine == errand::leave ? block_is_watched() : (lane_.set & warp_lane::watched) != 0) {
            stop_if_abandoned();
        }
    }

    mtgp_detail::warp_lane lane_ = {};
    int in_hand_ = 0;
};

#endif
#endif
