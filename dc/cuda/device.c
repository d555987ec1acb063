#include "dc/cuda/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

/* Launches are short enough for a display. One overruns by a piece of a test, and so is longer
 * where pieces are: 65 ms at the largest exponent. */
#define LEAST_NANOSECONDS 8000000U
#define NANOSECONDS_A_DEGREE 300U
/* By the warps in a narrow team. The cost is in degrees tested, as dc_test_plan has it. */
#define GCD_COST_OF_A_WARP 25U
#define GCD_COST_OF_MORE 45U
/* A team decides a few candidates in each of the launches that are under way. */
#define SLOTS_FOR_A_WARP 8
#define SLOTS_FOR_MORE 6
/* The parity test needs most: this many polynomials, and a product of two. */
#define WORKSPACE_POLYNOMIALS 30
#define WORKSPACE_EXTRA_WORDS 512
#define STAGED_BYTES (2U << 20)

static mtgp_status cuda_status(cudaError_t result, mtgp_error *error) {
    if (result == cudaErrorMemoryAllocation) {
        return MTGP_FAIL(error, MTGP_ERROR_MEMORY, "its memory is full");
    }
    if (result == cudaErrorNoKernelImageForDevice || result == cudaErrorInvalidDeviceFunction) {
        return MTGP_FAIL(error, MTGP_ERROR_CUDA,
                         "this build has no code for it (the search needs compute capability 8.0 "
                         "or later, and configure's CUDA_ENGINE_ARCHS must cover it)");
    }
    return result == cudaSuccess
               ? MTGP_OK
               : MTGP_FAIL(error, MTGP_ERROR_CUDA, "%s", cudaGetErrorString(result));
}

#define CUDA_TRY(call) MTGP_TRY(cuda_status((call), error))

mtgp_status dc_device_count(uint32_t *count, mtgp_error *error) {
    int devices = 0, driver = 0;
    const cudaError_t result = cudaGetDeviceCount(&devices);
    cudaDriverGetVersion(&driver);
    *count = (uint32_t)devices;
    if (driver == 0 || result == cudaErrorStubLibrary) {
        return MTGP_FAIL(error, MTGP_ERROR_NO_DEVICE, "this machine has no NVIDIA driver");
    }
    if (result == cudaErrorNoDevice) {
        return MTGP_FAIL(error, MTGP_ERROR_NO_DEVICE, "the driver shows no GPU%s",
                         getenv("CUDA_VISIBLE_DEVICES") != NULL ? " in CUDA_VISIBLE_DEVICES" : "");
    }
    if (result == cudaErrorInsufficientDriver) {
        return MTGP_FAIL(error, MTGP_ERROR_CUDA,
                         "the driver is for CUDA %d.%d, and the search needs one for CUDA %d",
                         driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
    }
    return cuda_status(result, error);
}

static size_t family_words(uint32_t degree) {
    return (1 + dc_walk_bits(dc_family_free_bits(degree))) * poly_words(degree);
}

static mtgp_status choose_teams(dc_device *device, const struct cudaDeviceProp *properties,
                                mtgp_error *error) {
    dc_launch *const launch = &device->launch;
    CUDA_TRY(dc_kernel_fit(launch->plan.degree, properties, &launch->grid));
    const dc_grid grid = launch->grid;
    if (grid.warps == 0) {
        return MTGP_FAIL(error, MTGP_ERROR_UNSUPPORTED, "it has too little shared memory");
    }
    device->teams = grid.blocks * grid.warps / grid.narrow;
    device->wide_teams = grid.blocks * grid.warps / grid.wide;
    device->slots = device->teams * (grid.narrow == 1 ? SLOTS_FOR_A_WARP : SLOTS_FOR_MORE);
    launch->plan.gcd_cost = grid.narrow == 1 ? GCD_COST_OF_A_WARP : GCD_COST_OF_MORE;
    launch->nanoseconds = MAX(LEAST_NANOSECONDS, NANOSECONDS_A_DEGREE * launch->plan.degree);
    return MTGP_OK;
}

static mtgp_status new_rack(dc_rack *rack, size_t count, size_t words, mtgp_error *error) {
    rack->stride = poly_padded(words);
    return cuda_status(cudaMalloc((void **)&rack->words, count * rack->stride * sizeof(uint64_t)),
                       error);
}

static mtgp_status new_batch(const dc_device *device, dc_batch *batch, mtgp_error *error) {
    const size_t staged_words = device->most_staged * device->launch.families.stride;
    /* One allocation, since pinning takes long. */
    CUDA_TRY(cudaHostAlloc((void **)&batch->staged,
                           staged_words * sizeof *batch->staged +
                               device->slots * sizeof *batch->jobs +
                               device->most_staged * sizeof *batch->staged_for,
                           cudaHostAllocMapped));
    batch->jobs = (dc_job *)(batch->staged + staged_words);
    batch->staged_for = (uint32_t *)(batch->jobs + device->slots);
    return cuda_status(
        cudaEventCreateWithFlags(&batch->done, cudaEventBlockingSync | cudaEventDisableTiming),
        error);
}

mtgp_status dc_device_open(dc_device *device, uint32_t index, const dc_test_plan *plan,
                           uint32_t families, mtgp_error *error) {
    *device = (dc_device){.name = "unknown", .launch = {.plan = *plan, .steps = UINT32_MAX}};
    struct cudaDeviceProp properties;
    CUDA_TRY(cudaGetDeviceProperties(&properties, (int)index));
    snprintf(device->name, sizeof device->name, "%s", properties.name);
    CUDA_TRY(cudaSetDevice((int)index));
    MTGP_TRY(choose_teams(device, &properties, error));

    dc_launch *const launch = &device->launch;
    const size_t size = poly_words(plan->degree + plan->window.constant.degree) + POLY_BLOCK;
    MTGP_TRY(new_rack(&launch->families, families, family_words(plan->degree), error));
    MTGP_TRY(new_rack(&launch->slots, device->slots, POLY_BLOCK + dc_test_kept_words(plan), error));
    MTGP_TRY(new_rack(&launch->workspaces, device->teams,
                      WORKSPACE_POLYNOMIALS * size + dc_kernel_product_words(size) +
                          WORKSPACE_EXTRA_WORDS,
                      error));
    CUDA_TRY(cudaMalloc((void **)&launch->taken, 2 * sizeof *launch->taken));
    CUDA_TRY(cudaStreamCreateWithFlags(&device->stream, cudaStreamNonBlocking));
    CUDA_TRY(cudaMemsetAsync(launch->slots.words, 0,
                             device->slots * launch->slots.stride * sizeof(uint64_t),
                             device->stream));
    device->most_staged = (uint32_t)(STAGED_BYTES / sizeof(uint64_t) / launch->families.stride);
    for (size_t i = 0; i < DC_BATCHES; i++) {
        MTGP_TRY(new_batch(device, device->batches + i, error));
    }
    return MTGP_OK;
}

void dc_device_close(dc_device *device) {
    if (device->launch.families.words == NULL) {
        return; /* a call now could bring up another device */
    }
    if (device->stream != NULL) {
        cudaStreamSynchronize(device->stream);
        cudaStreamDestroy(device->stream);
    }
    for (dc_batch *batch = device->batches; batch < device->batches + DC_BATCHES; batch++) {
        if (batch->done != NULL) {
            cudaEventDestroy(batch->done);
        }
        cudaFreeHost(batch->staged);
    }
    cudaFree(device->launch.taken);
    cudaFree(device->launch.workspaces.words);
    cudaFree(device->launch.slots.words);
    cudaFree(device->launch.families.words);
}

bool dc_device_stage(const dc_device *device, dc_batch *batch, uint32_t index,
                     const dc_family *family) {
    if (batch->staged_count == device->most_staged) {
        return false;
    }
    poly to = {batch->staged + batch->staged_count * device->launch.families.stride,
               family->basis[0].size};
    poly_assign(to, family->basis[family->free_bits]);
    for (uint32_t bit = 0; bit < dc_walk_bits(family->free_bits); bit++) {
        to.words += to.size;
        poly_assign(to, family->basis[bit]);
    }
    batch->staged_for[batch->staged_count++] = index;
    return true;
}

mtgp_status dc_device_launch(dc_device *device, dc_batch *batch, mtgp_error *error) {
    dc_launch *const launch = &device->launch;
    const size_t stride = launch->families.stride;
    for (uint32_t i = 0; i < batch->staged_count; i++) {
        CUDA_TRY(cudaMemcpyAsync(launch->families.words + batch->staged_for[i] * stride,
                                 batch->staged + i * stride, stride * sizeof(uint64_t),
                                 cudaMemcpyHostToDevice, device->stream));
    }
    batch->staged_count = 0;
    if (batch->count > 0) {
        launch->urgent = batch->urgent;
        launch->jobs = batch->jobs;
        launch->count = batch->count;
        CUDA_TRY(cudaMemsetAsync(launch->taken, 0, 2 * sizeof *launch->taken, device->stream));
        CUDA_TRY(dc_kernel_launch(launch, device->stream));
    }
    return cuda_status(cudaEventRecord(batch->done, device->stream), error);
}

mtgp_status dc_device_wait(dc_batch *batch, mtgp_error *error) {
    return cuda_status(cudaEventSynchronize(batch->done), error);
}

mtgp_status dc_device_read(const dc_device *device, uint32_t slot, uint64_t *kept,
                           mtgp_error *error) {
    const dc_rack slots = device->launch.slots;
    return cuda_status(cudaMemcpy(kept, slots.words + slot * slots.stride + POLY_BLOCK,
                                  dc_test_kept_words(&device->launch.plan) * sizeof *kept,
                                  cudaMemcpyDeviceToHost),
                       error);
}
