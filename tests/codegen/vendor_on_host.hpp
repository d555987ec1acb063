/* Just enough of a GPU runtime for the vendors' own headers to run on the CPU. */
#define VENDOR_ON_HOST

#include <cstdlib>
#include <cstring>

#ifndef BLOCK
#define BLOCK 1
#endif

#ifdef ROCRAND
#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime.h>
#include <rocrand/rocrand.h>
#include <rocrand/rocrand_common.h>
#define RUNTIME(name) hip##name
static const dim3 blockDim(BLOCK), threadIdx(0, 0, 0);
#define hipThreadIdx_x threadIdx.x
#define hipBlockDim_x blockDim.x
#define __syncthreads() ((void)0)
#define __HIP_DEVICE_COMPILE__ 1 /* or rocrand() returns 0 */
#include <rocrand/rocrand_mtgp32.h>
#undef __HIP_DEVICE_COMPILE__
#include <rocrand/rocrand_kernel.h>
#define __HIPCC__
#else
#include <cuda_runtime.h>
#define RUNTIME(name) cuda##name
#define QUALIFIERS static inline
extern const dim3 blockDim(BLOCK);
extern const uint3 threadIdx = {0, 0, 0};
#endif

static dim3 blockIdx;

RUNTIME(Error_t) RUNTIME(GetDeviceCount)(int *count) {
    *count = 1;
    return RUNTIME(Success);
}

RUNTIME(Error_t) RUNTIME(GetLastError)() {
    return RUNTIME(Success);
}

RUNTIME(Error_t) RUNTIME(Malloc)(void **memory, size_t size) {
    *memory = std::malloc(size);
    return *memory != nullptr ? RUNTIME(Success) : RUNTIME(ErrorMemoryAllocation);
}

RUNTIME(Error_t) RUNTIME(Free)(void *memory) {
    std::free(memory);
    return RUNTIME(Success);
}

RUNTIME(Error_t) RUNTIME(Memcpy)(void *to, const void *from, size_t size, RUNTIME(MemcpyKind)) {
    std::memcpy(to, from, size);
    return RUNTIME(Success);
}

RUNTIME(Error_t) RUNTIME(Memset2D)(void *to, size_t pitch, int value, size_t width, size_t rows) {
    for (size_t row = 0; row < rows; row++) {
        std::memset(static_cast<char *>(to) + row * pitch, value, width);
    }
    return RUNTIME(Success);
}

RUNTIME(Error_t) RUNTIME(StreamSynchronize)(RUNTIME(Stream_t)) {
    return RUNTIME(Success);
}
