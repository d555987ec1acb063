/* Checks of the distributions that take parameters. */
#include "kernels/check/check.cuh"
#include "kernels/fill/poisson.cuh"
#include "mtgp_convert.h"

#include <cfloat>
#include <cmath>

namespace mtgp_check {
namespace {

const double poisson_means[] = {0, 0.01, 1, 7.99, 8, 30.5, 63.99, 64, 95.99, 96, 3e3, 1e5, 1e9};

/* Counts the bits, spread evenly and crowded at both ends, whose value the quick ways get wrong. */
__global__ void poisson_kernel(double mean, uint32_t each, uint32_t *wrong) {
    mtgp_detail::poisson_converter converter;
    converter.prepare(mean);
    __syncthreads();
    for (uint32_t i = 0; i < each; i++) {
        const uint32_t spread = ((blockIdx.x * blockDim.x + threadIdx.x) * each + i) * 0x9e3779b9U;
        const uint32_t bits[] = {spread, spread >> i % 32, ~(spread >> i % 32),
                                 0x80000000U + uint32_t(int32_t(spread) >> i % 32)};
        uint32_t filled[4];
        converter.convert(bits, filled);
        for (int k = 0; k < 4; k++) {
            const uint32_t exact = mtgp_poisson_by_doubles(mean, bits[k]);
            if (filled[k] != exact || mtgp_poisson_value(mean, bits[k]) != exact) {
                atomicAdd(wrong, 1U);
            }
        }
    }
}

} // namespace

void expect_equal(mtgp_distribution from, const bytes &actual, const bytes &expected) {
    const mtgp_type_facts facts = mtgp_facts_of(from.type);
    const bool single = facts.bytes == 4;
    const std::string what = type_name(from.type) + (" of mean " + std::to_string(from.mean));
    if (facts.kind != MTGP_KIND_LOG_NORMAL && facts.kind != MTGP_KIND_EXPONENTIAL) {
        return expect_equal(from.type, actual, expected, what);
    }
    require(actual.size() == expected.size(), what + ": the number of values is wrong");
    for (size_t i = 0; i < actual.size() / facts.bytes; i++) {
        const auto value = [&](const bytes &values) -> double {
            return single ? reinterpret_cast<const float *>(values.data())[i]
                          : reinterpret_cast<const double *>(values.data())[i];
        };
        const double exact = value(expected);
        const double size = fmax(exact, single ? FLT_MIN : DBL_MIN);
        const double tolerance =
            facts.kind == MTGP_KIND_EXPONENTIAL
                ? (single ? MTGP_EXPONENTIAL_FLOAT_TOLERANCE : MTGP_EXPONENTIAL_DOUBLE_TOLERANCE)
                : (single ? MTGP_NORMAL_FLOAT_TOLERANCE : MTGP_NORMAL_DOUBLE_TOLERANCE) *
                      (1 + fabs(from.mean) + fabs(log(size) - from.mean));
        if (value(actual) != exact &&
            !(std::isfinite(exact) && fabs(value(actual) - exact) <= tolerance * size)) {
            throw std::runtime_error(what + ": value " + std::to_string(i) + " is wrong");
        }
    }
}

void distribution_fills(const context &shared) {
    std::vector<mtgp_distribution> all = {
        mtgp_float_log_normal(0.5, 2),        mtgp_double_log_normal(-1, 30),
        mtgp_double_log_normal(0, 300),       mtgp_double_log_normal(2e3, 1),
        mtgp_double_log_normal(-1e30, 1),     mtgp_float_exponential(3),
        mtgp_double_exponential(0.25),        mtgp_uint32_below(6),
        mtgp_uint32_below(uint64_t(1) << 32), mtgp_uint64_below(MTGP_MOST_BOUND - 1)};
    for (const double mean : poisson_means) {
        all.push_back(mtgp_uint32_poisson(mean));
    }
    const set_list sets = shared.few();
    const gpu_generator generator = make_generator(options_for(sets, 0));
    const gpu_generator uncut = make_generator(options_for(sets, 0));
    const cpu_generator cpu = make_cpu(sets);
    const uint64_t count = shared.quick ? 3 * tile + 1 : 300001;
    uint32_t cut = 0;
    for (const mtgp_distribution from : all) {
        cut += 37;
        const poisoned buffer(from.type, count, cut % 32);
        must(mtgp_cuda_fill_from, generator.get(), from, buffer.at(0), cut, nullptr);
        must(mtgp_cuda_fill_from, generator.get(), from, buffer.at(cut), count - cut, nullptr);
        bytes expected(count * mtgp_type_bytes(from.type));
        must(mtgp_cpu_fill_from, cpu.get(), from, expected.data(), count);
        expect_equal(from, buffer.read(), expected);
        /* Here a thread has other values together, which must not change even a last bit. */
        const poisoned whole(from.type, count);
        must(mtgp_cuda_fill_from, uncut.get(), from, whole.at(0), count, nullptr);
        require(whole.read() == buffer.read(),
                type_name(from.type) + std::string(": cutting a request changed a value"));
    }
}

void poisson_arithmetic(const context &shared) {
    for (const double mean : poisson_means) {
        const poisoned wrong(MTGP_UINT32, 1);
        must(cudaMemset(wrong.at(0), 0, sizeof(uint32_t)));
        launch(poisson_kernel, shared.quick ? 1 : 1024, 128, mean, 64U,
               static_cast<uint32_t *>(wrong.at(0)));
        require(wrong.read() == bytes(sizeof(uint32_t)), "wrong at mean " + std::to_string(mean));
    }
}

} // namespace mtgp_check
