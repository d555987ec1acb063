/* Checks of the host interface: state, concurrency and faults. */
#include "kernels/check/check.cuh"
#include "kernels/host/driver.h"

#include <algorithm>
#include <cstring>
#include <future>

namespace mtgp_check {
namespace {

/* Ends inside a tile, at an odd word. */
constexpr uint64_t odd_count = 3 * tile + 333;

bytes save(const gpu_generator &generator) {
    bytes saved(mtgp_cuda_saved_size(generator.get()));
    must(mtgp_cuda_save, generator.get(), saved.data(), saved.size());
    return saved;
}

template <class Function, class... Arguments>
void expect_refusal(const char *cause, Function function, Arguments... arguments) {
    mtgp_error error = {};
    require(function(arguments..., &error) != MTGP_OK, std::string("not refused: ") + cause);
    require(std::strstr(error.message, cause) != nullptr,
            std::string("'") + error.message + "' does not say '" + cause + "'");
}

void expect_no_generator(const char *cause, const mtgp_cuda_options &options) {
    mtgp_cuda *generator = nullptr;
    expect_refusal(cause, mtgp_cuda_create, &options, &generator);
    require(generator == nullptr, "a refused generator was made");
}

int current_device() {
    int device = 0;
    must(cudaGetDevice(&device));
    return device;
}

} // namespace

void seedings_and_ranks(const context &shared) {
    const set_list sets = shared.few();
    const gpu_generator generator = make_generator(options_for(sets, 0));
    for (const mtgp_seeding seeding :
         {MTGP_SEEDING_ORIGINAL, MTGP_SEEDING_CURAND, MTGP_SEEDING_DEFAULT}) {
        const uint64_t seed = seeding == MTGP_SEEDING_ORIGINAL ? 1 : 0x100000001;
        must(mtgp_cuda_seed, generator.get(), seeding, seed);
        oracle reference(sets, seed, seeding);
        expect_draw(generator, reference, word_type, odd_count,
                    "seeding " + std::to_string(seeding));
    }

    mtgp_cuda_options options = {};
    options.ranks = uint32_t(std::min<size_t>(3, shared.sets.size()));
    const size_t each = shared.sets.size() / options.ranks;
    for (; options.rank < options.ranks; options.rank++) {
        const mtgp_params *first = &shared.sets[options.rank * each];
        oracle reference(set_list(first, first + std::min<size_t>(each, 4)), 0);
        const gpu_generator share = make_generator(options);
        require(mtgp_cuda_stream_count(share.get()) == each, "a share has the wrong size");
        expect_draw(share, reference, word_type, odd_count, "rank " + std::to_string(options.rank));
    }
}

void save_and_restore(const context &shared) {
    const set_list sets = shared.few();
    oracle reference(sets, 8);
    const gpu_generator first = make_generator(options_for(sets, 8));
    expect_draw(first, reference, word_type, odd_count, "before saving");

    const gpu_generator second = make_generator(options_for(sets, 0, MTGP_CUDA_MINMEM));
    bytes saved = save(first);
    must(mtgp_cuda_restore, second.get(), saved.data(), saved.size());
    expect_draw(second, reference, MTGP_DOUBLE_NORMAL, odd_count, "restored on the GPU");

    const cpu_generator cpu = make_cpu(sets);
    saved = save(second);
    must(mtgp_cpu_restore, cpu.get(), saved.data(), saved.size());
    for (const mtgp_type type : types()) {
        expect_equal(type, draw_on_cpu(cpu, type, 333), reference.draw(type, 333),
                     "restored on the CPU");
    }
    must(mtgp_cpu_save, cpu.get(), saved.data(), saved.size());
    must(mtgp_cuda_restore, first.get(), saved.data(), saved.size());
    expect_draw(first, reference, word_type, odd_count, "restored from the CPU");

    set_list others = sets;
    others[2].tempering[0] ^= uint64_t(1) << (MTGP_GEN_WIDTH - 1);
    const bytes foreign = save(make_generator(options_for(others, 8)));
    expect_refusal("sets", mtgp_cuda_restore, first.get(), foreign.data(), foreign.size());
    expect_refusal("", mtgp_cuda_restore, first.get(), saved.data(), saved.size() - 1);
    saved[saved.size() / 2] ^= 1;
    expect_refusal("damaged", mtgp_cuda_restore, first.get(), saved.data(), saved.size());
    expect_draw(first, reference, word_type, odd_count, "after refused states");
}

void skips(const context &shared) {
    const set_list sets = shared.few();
    const gpu_generator generator = make_generator(options_for(sets, 9));
    oracle reference(sets, 9);
    for (const uint64_t words :
         {uint64_t(0), uint64_t(1), tile, uint64_t(shared.quick ? 100003 : 10000019)}) {
        must(mtgp_cuda_skip, generator.get(), words);
        reference.draw(word_type, words);
        expect_draw(generator, reference, word_type, odd_count, "skip of " + std::to_string(words));
    }
}

void substreams(const context &shared) {
    const set_list sets = shared.made_up(1);
    for (const mtgp_cuda_variant variant : variants()) {
        mtgp_cuda_options options = options_for(sets, 10, variant);
        options.sequence.streams = 3;
        options.sequence.substreams = true;
        const gpu_generator generator = make_generator(options);
        const uint64_t beyond[] = {0, 0, 0, 0, 0, 1};
        expect_refusal("substream", mtgp_cuda_skip_far, generator.get(), beyond, std::size(beyond));
        expect_equal(word_type, draw(generator, word_type, {odd_count}),
                     draw_on_cpu(make_cpu(sets, options.sequence), word_type, odd_count),
                     describe(variant, word_type));
    }
}

void cuda_streams(const context &shared) {
    const set_list sets = shared.few();
    const uint64_t count = shared.quick ? 333 : 300001;
    const uint64_t calls = 12;
    const gpu_generator generator = make_generator(options_for(sets, 11));
    const poisoned buffer(word_type, calls * count);
    const cuda_stream streams[] = {make_stream(), make_stream(), nullptr};
    for (uint64_t call = 0; call < calls; call++) {
        must(mtgp_cuda_fill, generator.get(), word_type, buffer.at(call * count), count,
             streams[call % 3].get());
    }
    expect_equal(word_type, buffer.read(), oracle(sets, 11).draw(word_type, calls * count),
                 "three CUDA streams");
}

void graphs(const context &shared) {
    const set_list sets = shared.few();
    const cuda_stream stream = make_stream();
    for (const mtgp_cuda_variant variant : variants()) {
        const gpu_generator generator = make_generator(options_for(sets, 12, variant));
        const poisoned floats(MTGP_FLOAT_NORMAL, 1001);
        const poisoned doubles(MTGP_DOUBLE_CLOSE_OPEN, 333);
        const graph replay = capture(stream.get(), [&] {
            must(mtgp_cuda_fill, generator.get(), MTGP_FLOAT_NORMAL, floats.at(0), 1001,
                 stream.get());
            must(mtgp_cuda_fill, generator.get(), MTGP_DOUBLE_CLOSE_OPEN, doubles.at(0), 333,
                 stream.get());
        });
        for (const uint64_t seed : {13U, 14U}) {
            must(mtgp_cuda_seed, generator.get(), MTGP_SEEDING_DEFAULT, seed);
            oracle reference(sets, seed);
            for (int i = 0; i < 2; i++) {
                must(cudaGraphLaunch(replay.get(), stream.get()));
                expect_equal(MTGP_FLOAT_NORMAL, floats.read(),
                             reference.draw(MTGP_FLOAT_NORMAL, 1001), "replay");
                expect_equal(MTGP_DOUBLE_CLOSE_OPEN, doubles.read(),
                             reference.draw(MTGP_DOUBLE_CLOSE_OPEN, 333), "replay");
            }
        }
    }
}

void threads_and_devices(const context &shared) {
    int devices = 0;
    must(cudaGetDeviceCount(&devices));
    const set_list sets = shared.made_up(2 * size_t(std::max(devices, 4)));
    const auto work = [&](int worker) {
        /* Two of each variant, with different sets: they would notice shared tables. */
        const set_list own(&sets[2 * size_t(worker)], &sets[2 * size_t(worker)] + 2);
        must(cudaSetDevice(worker % devices));
        const std::vector<mtgp_cuda_variant> choices = variants();
        const mtgp_cuda_variant variant = choices[(2 + size_t(worker) / 2) % choices.size()];
        const gpu_generator generator = make_generator(options_for(own, 15, variant));
        const cuda_stream stream = make_stream();
        const uint64_t calls = shared.quick ? 2 : 100;
        const poisoned buffer(word_type, calls * odd_count);
        const int elsewhere = (worker + 1) % devices;
        must(cudaSetDevice(elsewhere));
        for (uint64_t call = 0; call < calls; call++) {
            must(mtgp_cuda_fill, generator.get(), word_type, buffer.at(call * odd_count), odd_count,
                 stream.get());
        }
        save(generator);
        require(current_device() == elsewhere, "the current device was changed");
        must(cudaSetDevice(worker % devices));
        expect_equal(word_type, buffer.read(), oracle(own, 15).draw(word_type, calls * odd_count),
                     "thread " + std::to_string(worker));
    };
    std::vector<std::future<void>> workers;
    for (int worker = 0; worker < int(sets.size() / 2); worker++) {
        workers.push_back(std::async(std::launch::async, work, worker));
    }
    for (std::future<void> &worker : workers) {
        worker.get();
    }
}

/* A context on any device takes hundreds of megabytes there. */
void fresh_thread(const context &shared) {
    int devices = 0;
    cudaError_t (*get_context)(void **) = nullptr;
    must(cudaGetDeviceCount(&devices));
    must(mtgp_find_driver_call("cuCtxGetCurrent", &get_context));
    const set_list sets = shared.few();
    must(cudaSetDevice(devices - 1));
    gpu_generator generator = make_generator(options_for(sets, 27));
    const poisoned buffer(word_type, odd_count);
    std::async(std::launch::async, [&] {
        must(mtgp_cuda_fill, generator.get(), word_type, buffer.at(0), odd_count, nullptr);
        save(generator);
        generator.reset();
        void *left = nullptr;
        require(get_context(&left) == cudaSuccess && left == nullptr,
                "the thread was left with a context");
    }).get();
    expect_equal(word_type, buffer.read(), oracle(sets, 27).draw(word_type, odd_count), "fill");
    must(cudaSetDevice(0));
}

void null_arguments(const context &) {
    mtgp_cuda *const none = nullptr;
    uint64_t room = 0;
    const char *cause = "'generator' is NULL";
    expect_refusal(cause, mtgp_cuda_create, nullptr, nullptr);
    expect_refusal(cause, mtgp_cuda_fill, none, word_type, &room, 0, nullptr);
    expect_refusal(cause, mtgp_cuda_fill_normal, none, MTGP_FLOAT_NORMAL, &room, 1, 0, 1, nullptr);
    expect_refusal(cause, mtgp_cuda_fill_host, none, word_type, &room, 1);
    expect_refusal(cause, mtgp_cuda_seed, none, MTGP_SEEDING_DEFAULT, 1);
    expect_refusal(cause, mtgp_cuda_skip, none, 1);
    expect_refusal(cause, mtgp_cuda_skip_far, none, &room, 1);
    expect_refusal(cause, mtgp_cuda_save, none, &room, sizeof room);
    expect_refusal(cause, mtgp_cuda_restore, none, &room, sizeof room);
    expect_refusal("NULL", mtgp_cuda_resident_blocks, MTGP_CUDA_DEFAULT, nullptr);
    require(mtgp_cuda_saved_size(none) == 0 && mtgp_cuda_stream_count(none) == 0 &&
                mtgp_cuda_device_streams(none) == nullptr,
            "no generator has a size or streams");
    mtgp_cuda_destroy(none);

    mtgp_cuda_options options = {};
    options.reserved[std::size(options.reserved) - 1] = 1;
    expect_no_generator("zeros", options);
}

void refusals(const context &shared) {
    set_list sets = shared.few();
    mtgp_cuda_options options = options_for(sets, 16);
    const gpu_generator generator = make_generator(options);
    oracle reference(sets, 16);
    expect_draw(generator, reference, word_type, odd_count, "before refusals");

    mtgp_cuda *gpu = generator.get();
    const poisoned buffer(MTGP_UINT32, 0);
    char *out = static_cast<char *>(buffer.at(0));
    expect_refusal("null", mtgp_cuda_fill, gpu, MTGP_UINT32, nullptr, 1, nullptr);
    expect_refusal("aligned", mtgp_cuda_fill, gpu, MTGP_UINT64, out + 4, 1, nullptr);
    expect_refusal("type", mtgp_cuda_fill, gpu, mtgp_type(MTGP_TYPE_COUNT), out, 1, nullptr);
    expect_refusal("no memory holds", mtgp_cuda_fill, gpu, MTGP_UINT32, out, UINT64_MAX, nullptr);
    expect_refusal("type", mtgp_cuda_fill_normal, gpu, MTGP_UINT32, out, 1, 0.0, 1.0, nullptr);
    expect_refusal("deviation", mtgp_cuda_fill_normal, gpu, MTGP_FLOAT_NORMAL, out, 1, 0.0, -1.0,
                   nullptr);
    int reaches_host = 0;
    must(cudaDeviceGetAttribute(&reaches_host, cudaDevAttrPageableMemoryAccess, current_device()));
    if (!reaches_host) {
        uint32_t on_host = 0;
        expect_refusal("not device memory", mtgp_cuda_fill, gpu, MTGP_UINT32, &on_host, 1, nullptr);
        const cuda_stream stream = make_stream();
        capture(stream.get(), [&] {
            expect_refusal("not device memory", mtgp_cuda_fill, gpu, MTGP_UINT32, &on_host, 1,
                           stream.get());
        });
    }
    buffer.read();
    expect_draw(generator, reference, word_type, odd_count, "after refusals");

    options.sequence.streams = 4;
    expect_no_generator("only 3", options);
    options = options_for(sets, 0);
    options.ranks = 4;
    expect_no_generator("too few", options);
    options.rank = 4;
    expect_no_generator("rank 4", options);
    expect_no_generator("variant",
                        options_for(sets, 0, mtgp_cuda_variant(MTGP_CUDA_VARIANT_COUNT)));
    sets[0].mexp = MTGP_GEN_MEXP == 3217 ? 4423 : 3217;
    expect_no_generator("these kernels are for", options_for(sets, 0));
}

void full_memory(const context &shared) {
    const set_list sets = shared.few();
    const gpu_generator generator = make_generator(options_for(sets, 17));
    oracle reference(sets, 17);
    std::vector<std::shared_ptr<void>> hoard;
    for (size_t size = free_device_bytes(); size >= 4096;) {
        void *memory = nullptr;
        if (cudaMalloc(&memory, size) == cudaSuccess) {
            hoard.emplace_back(memory, cudaFree);
        } else {
            size /= 2;
        }
    }
    (void)cudaGetLastError();
    const set_list more = shared.made_up(1000);
    bytes values(size_t(1) << 20);
    expect_no_generator("out of memory", options_for(more, 0));
    expect_refusal("out of memory", mtgp_cuda_fill_host, generator.get(), MTGP_UINT32,
                   values.data(), values.size() / 4);
    must(cudaGetLastError());
    hoard.clear();
    expect_draw(generator, reference, word_type, odd_count, "after memory ran out");
}

} // namespace mtgp_check
