/* Which fill kernel serves each variant and type. */
#ifndef MTGP_CHOICE_CUH
#define MTGP_CHOICE_CUH

#include "kernels/fill/fill.cuh"
#include "kernels/fill/tables.cuh"

#include <algorithm>
#include <type_traits>

namespace mtgp_detail {

/* Wide threads store 16 bytes of words each, and narrow ones 8, as far as a pass fills a warp. */
constexpr int wide_group = std::min(16 / int(sizeof(word)), pass_words / 32);
constexpr int narrow_group = std::min(8 / int(sizeof(word)), wide_group);

template <class Ring, class Tables, class Format> struct kernel {
    static constexpr auto function = fill_kernel<Ring, Tables, Format>;
    static constexpr mtgp_kernel_shape shape = {
        block_threads<Ring>, Ring::words * sizeof(word), 0,
        pass_words,          has_pacer<Ring, Format>,    std::is_same_v<Tables, constant_tables>};
    static_assert(shape.shared_bytes <= 48 << 10,
                  "every GPU grants this much; more needs an opt-in");
};

template <mtgp_cuda_variant Variant, mtgp_kind Kind, int Bytes, int RandomBytes>
constexpr auto choose_kernel() {
    typedef std::conditional_t<Bytes == 4, uint32_t, uint64_t> bits;
    typedef format<bits, Kind, std::conditional_t<RandomBytes == 4, uint32_t, uint64_t>> own_format;
    typedef format<bits, MTGP_KIND_NONE> any_format;
    constexpr bool has_variants =
        Kind == MTGP_KIND_INTEGER || Kind == MTGP_KIND_UNIFORM || Kind == MTGP_KIND_NORMAL;
    /* Shuffles and the ring keep one unit busy, and arithmetic another. These shares of tempering
     * by rows even the two out; normals have no arithmetic to spare. */
    constexpr bool light = own_format::memory_bound;
    constexpr uint32_t by_rows = !light ? 0 : width == 32 ? 0b0010 : 0b1010;
    if constexpr (Variant == MTGP_CUDA_NARROW && (has_variants || light)) {
        return kernel<fast_ring<narrow_group>, lane_tables<by_rows>, own_format>();
    } else if constexpr (!has_variants || Variant == MTGP_CUDA_WIDE) {
        return kernel<fast_ring<wide_group>, lane_tables<by_rows>, own_format>();
    } else if constexpr (Variant == MTGP_CUDA_CONSTANT) {
        return kernel<fast_ring<wide_group>, constant_tables, any_format>();
    } else if constexpr (Variant == MTGP_CUDA_TEXTURE) {
        return kernel<fast_ring<wide_group>, texture_tables, any_format>();
    } else {
        return kernel<least_ring<wide_group>, lane_tables<0>, any_format>();
    }
}

template <mtgp_cuda_variant Variant, mtgp_type Type> struct fill_entry;

#define MTGP_ENTRY(constant, name, kind, bytes, random_bytes, ...)                                 \
    template <mtgp_cuda_variant Variant>                                                           \
    struct fill_entry<Variant, constant>                                                           \
        : decltype(choose_kernel<Variant, MTGP_KIND_##kind, bytes, random_bytes>()) {};
MTGP_TYPES(MTGP_ENTRY)
#undef MTGP_ENTRY

} // namespace mtgp_detail

#endif
