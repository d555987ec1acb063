# The curand target against cuRAND's own headers, on the CPU.
# shellcheck shell=bash
# shellcheck source=tests/codegen/support.sh
source "$MTGP_SOURCE/tests/codegen/support.sh"

command -v "${NVCC:-}" >/dev/null || skip "no CUDA toolkit"
# shellcheck disable=SC2086
check_vendor_on_host curand 8,4,2 $CUDA_CPPFLAGS

echo "A state that is seeded over the memory of one that has drawn is not taken for a shared one"
cat >reseed.cpp <<'END'
#include "vendor_on_host.hpp"
static char heap[1 << 16];
#define malloc(size) memcpy(malloc(size), heap, size)
#include "mtgp_curand.h"
int main() {
    curandStateMtgp32_t *states;
    if (mtgp_curand_create(&states, 1, 5)) return 1;
    const unsigned first = curand(states);
    memcpy(heap, states, sizeof *states);
    return mtgp_curand_seed(states, mtgp_curand_bytes(1), 1, 5) || curand(states) != first;
}
END
# shellcheck disable=SC2086
c++ -Ivendor -I"$here" $CUDA_CPPFLAGS reseed.cpp -o reseed
./reseed

echo "Other generators draw as before: on the host, and by overloads of the user's"
cat >others.cu <<'END'
#define QUALIFIERS static inline __host__ __device__
#include <curand_kernel.h>
#undef QUALIFIERS
namespace my {
struct constant {};
float curand_uniform(constant *) { return 2; }
}
#include "mtgp_curand.h"
int main() {
    curandStatePhilox4_32_10_t state, same;
    curand_init(1, 2, 3, &state);
    same = state;
    my::constant two;
    return curand(&state) != (curand)(&same) || curand_uniform(&two) != 2;
}
END
"$NVCC" -Ivendor others.cu -o others
./others

echo "curand_mtgp32_single gives the upper bits of the stream's words, in [1,2)"
cat >single.cpp <<'END'
#include "vendor_on_host.hpp"
#include "mtgp_curand.h"
int main() {
    curandStateMtgp32_t *words, *singles;
    if (mtgp_curand_create(&words, 1, 5) || mtgp_curand_create(&singles, 1, 5)) return 1;
    for (int i = 0; i < 2000; i++) {
        const unsigned bits = curand(words) >> 9 | 0x3f800000;
        const float single = curand_mtgp32_single(singles);
        if (memcmp(&bits, &single, sizeof bits) != 0) return 1;
    }
}
END
# shellcheck disable=SC2086
c++ -Ivendor -I"$here" $CUDA_CPPFLAGS single.cpp -o single
./single
