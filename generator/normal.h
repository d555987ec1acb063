/* From random bits to a standard normal value, for host and device. */
#ifndef MTGP_NORMAL_H
#define MTGP_NORMAL_H

#include "generator/elementary.h"

/* A normal is the quantile of u = (bits + 1/2) / 2^n, where n is 32 or 64. With x = 2u - 1 and
 * w = -log2(1 - x^2), that is x times a smooth function of w. One rational function covers all
 * of w, so vector code needs no branch for the tails. tools/fit_normal.py fits and measures them.
 *
 * x and 1 - |x| are converted from the bits separately, so that the centre and the tails both keep
 * their precision. */

MTGP_INLINE float mtgp_normal_float(uint32_t bits) {
    const float step = 1 / 2147483648.0F;
    const float x = (float)(int)(bits ^ 0x80000000U) * step + step / 2;
    const float tail = fabsf((float)(int)bits * step + step / 2);
    const float w = -mtgp_log2_float(tail * fabsf(x) + tail);
    float p = 4.70547503e-6F * w + 2.25561623e-4F;
    float q = 1.6328176e-7F * w + 3.89335506e-5F;
    p = (((p * w + 3.8978166e-3F) * w + 4.27154491e-2F) * w + 3.11642467e-1F) * w + 1.25331423F;
    q = (((q * w + 7.35597991e-4F) * w + 1.5624099e-2F) * w + 6.71905467e-2F) * w + 1;
    return x * p * mtgp_reciprocal_float(q);
}

#ifdef __CUDACC__
MTGP_COEFFICIENTS mtgp_central_log2[] = {
    0.24291863336743141, 0.26144402451737131, 0.32061639557078075, 0.41219840193487423,
    0.57707801724710972, 0.96179669392433265, 2.8853900817779272};
MTGP_COEFFICIENTS mtgp_central_p[] = {
    4.8262518771555007e-11, 2.7513292501425944e-9,  1.0231552589562856e-7, 2.5941559738536537e-6,
    4.7366390507258522e-5,  0.00065113308739322691, 0.0068813640026965332, 0.054365035190945335,
    0.30238628248550398,    1.2533141373154997};
MTGP_COEFFICIENTS mtgp_central_q[] = {
    1.518829432563606e-12, 4.3669079111674524e-10, 1.12848508698117e-8,
    6.0425174631481658e-7, 7.1467507316142878e-6,  0.00021813602149994198,
    0.0012276629835609512, 0.026263406860873986,   0.059803838668423509};
#endif

#ifdef __CUDA_ARCH__
/* A GPU can afford a branch, and shorter functions serve all but one double in 90,000: those with w
 * up to 15.5. This gives such a value, and returns whether it is one. Only the absolute error of w
 * matters, so its logarithm is shorter too. */
static __device__ __forceinline__ bool mtgp_normal_central(uint64_t bits, double *z) {
    const double step = 1 / 9223372036854775808.0;
    const double x = (double)(int64_t)(bits ^ 0x8000000000000000U) * step + step / 2;
    const double tail_steps = fabs((double)(int64_t)bits);
    int exponent;
    const double m = mtgp_split_double(tail_steps * fabs(x) + tail_steps, 63, &exponent);
    const double s = fma(-2.0, mtgp_reciprocal_double(m + 1), 1.0);
    const double minus_w = mtgp_polynomial(mtgp_central_log2, s * s) * s + exponent;
    *z = x * mtgp_polynomial(mtgp_central_p, -minus_w) *
         mtgp_reciprocal_double(1 - mtgp_polynomial(mtgp_central_q, -minus_w) * minus_w);
    return exponent > -16;
}
#endif

MTGP_INLINE double mtgp_normal_double(uint64_t bits) {
#ifdef __CUDA_ARCH__
    double central;
    if (mtgp_normal_central(bits, &central)) {
        return central;
    }
#endif
    const double step = 1 / 9223372036854775808.0;
    const double x = (double)(int64_t)(bits ^ 0x8000000000000000U) * step + step / 2;
    const double tail = fabs((double)(int64_t)bits * step + step / 2);
    const double w = -mtgp_log2_double(tail * fabs(x) + tail);
    double p = 1.9918158338512547e-22 * w + 6.7082790275021378e-19;
    p = (p * w + 2.4862507916214e-16) * w + 2.2488223086052132e-14;
    p = (p * w + 8.4850877038673998e-13) * w + 3.3745210279850036e-11;
    p = (p * w + 9.866761978044265e-10) * w + 2.3937911148615926e-8;
    p = (p * w + 4.8645701386791913e-7) * w + 8.1642014296353863e-6;
    p = (p * w + 1.117756625504337e-4) * w + 1.238601405357312e-3;
    p = (p * w + 1.0973295714565902e-2) * w + 7.4795908138018115e-2;
    p = (p * w + 3.6992123333539429e-1) * w + 1.2533141373155003;
    double q = 1.4542809019473011e-20;
    q = (q * w + 1.3458170846643419e-17) * w + 2.3682017444883124e-15;
    q = (q * w + 1.261150715038391e-13) * w + 4.6372418053913215e-12;
    q = (q * w + 1.6905208788011578e-10) * w + 4.3342156578667012e-9;
    q = (q * w + 9.7476663668749643e-8) * w + 1.8667419001564342e-6;
    q = (q * w + 2.6335315713633445e-5) * w + 3.7687426119775948e-4;
    q = (q * w + 2.9714280245064634e-3) * w + 3.2786598909384802e-2;
    q = (q * w + 1.1368893326616986e-1) * w + 1;
    return x * p * mtgp_reciprocal_double(q);
}

#endif
