/* The elementary functions that distributions are made of, as each processor does them best. */
#ifndef MTGP_ELEMENTARY_H
#define MTGP_ELEMENTARY_H

#include "base/recursion.h"

#ifdef __CUDACC__
/* Highest power first. Were they const, each would cost two instructions wherever it is used. */
#define MTGP_COEFFICIENTS __attribute__((unused)) static __constant__ double
MTGP_COEFFICIENTS mtgp_exp_slope[] = {
    2.7551035651290262e-7, 2.7632510257300678e-6, 2.4801707737587935e-5, 0.00019841190960667821,
    0.0013888888749467912, 0.0083333333670767232, 0.041666666667182835,  0.16666666666616212,
    0.49999999999999506,   1.0000000000000011};
#endif

#ifdef __CUDA_ARCH__
template <int Count>
static __device__ __forceinline__ double mtgp_polynomial(const double (&falling)[Count], double x) {
    double sum = falling[0];
#pragma unroll
    for (int i = 1; i < Count; i++) {
        sum = sum * x + falling[i];
    }
    return sum;
}

/* The arguments are never subnormal, so the bare instructions will do. */
static __device__ __forceinline__ float mtgp_log2_float(float x) {
    asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}
static __device__ __forceinline__ float mtgp_reciprocal_float(float x) {
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}
static __device__ __forceinline__ float mtgp_reciprocal_root_float(float x) {
    asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}
#define mtgp_exp_float(x) __expf(x)
#define mtgp_nearest_integer(x) __float2int_rn(x)

/* The library's versions of these two branch on special cases, which halves the speed. */
static __device__ __forceinline__ double mtgp_reciprocal_double(double x) {
    double guess;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(x));
    const double miss = fma(-x, guess, 1.0);
    return fma(guess, fma(miss, miss, miss), guess);
}

/* x / 2^scale is m * 2^exponent, with m within a factor of sqrt(2) of 1. This returns m. */
static __device__ __forceinline__ double mtgp_split_double(double x, int scale, int *exponent) {
    const int root_of_half = 0x3fe6a09e, fraction_bits = 20; /* in the upper half of a double */
    const int above = __double2hiint(x) - root_of_half - (scale << fraction_bits);
    *exponent = above >> fraction_bits;
    return __hiloint2double((above & ((1 << fraction_bits) - 1)) + root_of_half, __double2loint(x));
}

/* log2(m) is odd in s. */
static __device__ __forceinline__ double mtgp_log2_double(double x) {
    int exponent;
    const double m = mtgp_split_double(x, 0, &exponent);
    const double s = (m - 1) * mtgp_reciprocal_double(m + 1);
    const double t = s * s;
    double p = 0.21366107459216886 * t + 0.22091288172814738;
    p = (p * t + 0.26233436006605353) * t + 0.32059853477492643;
    p = (p * t + 0.41219858584220173) * t + 0.57707801634551449;
    p = (p * t + 0.96179669392598974) * t + 2.8853900817779268;
    return p * s + exponent;
}

/* The library's exp branches on overflow, which stops values from overlapping. This returns whether
 * x is far from that, and then gives exp(x), from k log(2) and a rest. */
static __device__ __forceinline__ bool mtgp_exp_central(double x, double *y) {
    const double rounder = 6755399441055744.0; /* 1.5 * 2^52, whose last place is 1 */
    const double shifted = fma(x, 1.4426950408889634, rounder);
    const double rest = fma(shifted - rounder, -0.69314718055994529, x);
    const double part = fma(mtgp_polynomial(mtgp_exp_slope, rest), rest, 1.0);
    const uint32_t scale = (uint32_t)__double2loint(shifted) << 20;
    *y = __hiloint2double((int)((uint32_t)__double2hiint(part) + scale), __double2loint(part));
    return fabs(x) < 704;
}

static __device__ __forceinline__ double mtgp_exp_double(double x) {
    double central;
    return mtgp_exp_central(x, &central) ? central : exp(x);
}
#else
#define mtgp_reciprocal_float(x) (1 / (x))
#define mtgp_reciprocal_root_float(x) (1 / sqrtf(x))
#define mtgp_nearest_integer(x) ((int32_t)rintf(x))
#define mtgp_reciprocal_double(x) (1 / (x))

#ifndef MTGP_VECTOR_LOOPS
#define mtgp_log2_float(x) log2f(x)
#define mtgp_log2_double(x) log2(x)
#define mtgp_exp_float(x) expf(x)
#define mtgp_exp_double(x) exp(x)
#else
/* libm's logarithms would stop the vectoriser. These take normal positive numbers: they split off
 * the exponent so that m is within a factor sqrt(2) of 1, and sum the series of
 * log2(m) = 2 / ln(2) * atanh(s), with s = (m - 1) / (m + 1) and |s| < 0.172. */
#define MTGP_TWO_OVER_LN2 2.8853900817779268

MTGP_INLINE float mtgp_log2_float(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    const uint32_t exponent = (bits + (0x3f800000 - 0x3f3504f3)) >> 23;
    bits -= (exponent - 127) << 23;
    memcpy(&x, &bits, sizeof x);
    const float s = (x - 1) / (x + 1);
    const float z = s * s;
    const float series = (((z * (1.0F / 9) + 1.0F / 7) * z + 1.0F / 5) * z + 1.0F / 3) * z + 1;
    return (float)((int32_t)exponent - 127) + (float)MTGP_TWO_OVER_LN2 * s * series;
}

MTGP_INLINE double mtgp_log2_double(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    const uint64_t exponent = (bits + (0x3ff0000000000000 - 0x3fe6a09e667f3bcd)) >> 52;
    bits -= (exponent - 1023) << 52;
    memcpy(&x, &bits, sizeof x);
    const double s = (x - 1) / (x + 1);
    const double z = s * s;
    double series = ((z * (1.0 / 19) + 1.0 / 17) * z + 1.0 / 15) * z + 1.0 / 13;
    series = ((series * z + 1.0 / 11) * z + 1.0 / 9) * z + 1.0 / 7;
    series = ((series * z + 1.0 / 5) * z + 1.0 / 3) * z + 1;
    return (double)((int32_t)exponent - 1023) + MTGP_TWO_OVER_LN2 * s * series;
}

/* x is brought within the range of two factors, and split into k log(2) and a rest for Taylor's
 * series. log(2) has a short first part, whose multiples are exact. `both` is the sum of the two
 * factors' biased exponents. */
MTGP_INLINE float mtgp_exp_float(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits = (bits & 0x7fffffff) > 0x43000000 ? (bits & 0x80000000) | 0x43000000 : bits; /* 128 */
    memcpy(&x, &bits, sizeof x);
    const int32_t both = (int32_t)(x * 1.44269504F + (2 * 127 + 0.5F));
    const float k = (float)(both - 2 * 127);
    const float rest = x - k * 0x1.62e4p-1F - k * 1.42860682e-6F;
    float sum = ((rest * (1.0F / 5040) + 1.0F / 720) * rest + 1.0F / 120) * rest + 1.0F / 24;
    sum = (((sum * rest + 1.0F / 6) * rest + 0.5F) * rest + 1) * rest + 1;
    const uint32_t first = (uint32_t)both / 2 << 23;
    const uint32_t second = ((uint32_t)both << 23) - first;
    float factor, other;
    memcpy(&factor, &first, sizeof factor);
    memcpy(&other, &second, sizeof other);
    return sum * factor * other;
}

MTGP_INLINE double mtgp_exp_double(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    const uint64_t sign = UINT64_C(1) << 63;
    const uint64_t most = UINT64_C(0x409) << 52; /* 1024 */
    bits = (int64_t)(bits & ~sign) > (int64_t)most ? (bits & sign) | most : bits;
    memcpy(&x, &bits, sizeof x);
    const int32_t both = (int32_t)(x * 1.4426950408889634 + (2 * 1023 + 0.5));
    const double k = both - 2 * 1023;
    const double rest = x - k * 0x1.62e42feep-1 - k * 1.9082149292705877e-10;
    double coefficient = 1 / 479001600.0; /* 1 / 12! */
    double sum = coefficient;
#pragma GCC unroll 12
    for (int n = 12; n > 0; n--) {
        coefficient = n <= 2 ? 1 : coefficient * n;
        sum = sum * rest + coefficient;
    }
    const uint64_t first = (uint64_t)both / 2 << 52;
    const uint64_t second = ((uint64_t)both << 52) - first;
    double factor, other;
    memcpy(&factor, &first, sizeof factor);
    memcpy(&other, &second, sizeof other);
    return sum * factor * other;
}
#endif
#endif

/* Both values are computed before the choice. In a loop, GCC would move them behind a branch, and
 * then not vectorise. */
MTGP_INLINE float mtgp_choose_float(bool first, float a, float b) {
#ifdef MTGP_VECTOR_LOOPS
    uint32_t bits, other;
    memcpy(&bits, &a, sizeof bits);
    memcpy(&other, &b, sizeof other);
    bits = other ^ ((bits ^ other) & -(uint32_t)first);
    memcpy(&a, &bits, sizeof a);
    return a;
#else
    return first ? a : b;
#endif
}

#endif
