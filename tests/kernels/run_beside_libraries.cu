/* run_beside_libraries CUBIN: runs the kernels of beside_libraries.cu, and compares with the CPU.
 */
#include "kernels/check/tools.cuh"
#include "mtgp_cpu.h"

#include <cuda.h>

#include <numeric>

using namespace mtgp_tools;

namespace {

constexpr uint32_t threads = 256, words_each = 4;

uint64_t total_of(const char *cubin, const char *name, uint32_t blocks, void *source) {
    CUmodule module = nullptr;
    CUfunction kernel = nullptr;
    const auto memory = device_array<uint64_t>(1);
    uint64_t *on_device = memory.get();
    void *arguments[] = {source, &on_device};
    must(cudaMemset(on_device, 0, sizeof *on_device));
    require(cuModuleLoad(&module, cubin) == CUDA_SUCCESS &&
                cuModuleGetFunction(&kernel, module, name) == CUDA_SUCCESS &&
                cuLaunchKernel(kernel, blocks, 1, 1, threads, 1, 1, 0, nullptr, arguments,
                               nullptr) == CUDA_SUCCESS,
            std::string("cannot launch ") + name);
    uint64_t total = 0;
    must(cudaMemcpy(&total, on_device, sizeof total, cudaMemcpyDeviceToHost));
    return total;
}

} // namespace

int main(int, char **argv) {
    const gpu_generator generator = make_generator({});
    const set_list sets = folder_sets();
    const uint32_t blocks = uint32_t(sets.size());

    /* A block takes one tile of its stream. */
    mtgp_cpu *cpu = nullptr;
    must(mtgp_cpu_create, sets.data(), sets.size(), nullptr, &cpu);
    std::vector<std::conditional_t<MTGP_GEN_WIDTH == 32, uint32_t, uint64_t>> tiles(
        blocks * threads * words_each);
    must(mtgp_cpu_fill, cpu, word_type, tiles.data(), tiles.size());
    mtgp_cpu_destroy(cpu);
    const mtgp_device_streams *streams = mtgp_cuda_device_streams(generator.get());
    require(total_of(argv[1], "block", blocks, &streams) ==
                std::accumulate(tiles.begin(), tiles.end(), uint64_t(0)),
            "the block generator's words differ from the CPU's");

    mtgp_key key = mtgp_cuda_next_key(generator.get(), nullptr, nullptr);
    std::vector<uint64_t> words(tiles.size());
    for (uint32_t thread = 0; thread < blocks * threads; thread++) {
        must(mtgp_key_words, key, thread, 0, &words[thread * words_each], words_each);
    }
    require(total_of(argv[1], "warp", blocks, &key) ==
                std::accumulate(words.begin(), words.end(), uint64_t(0)),
            "the warp generator's words differ from the CPU's");
}
