/* From 32 random bits to a Poisson value, for host and device: the least k whose distribution
 * function is at least u = (bits + 1/2) / 2^32.
 *
 * Single precision nearly always settles k. Where its error bound leaves a doubt, double precision
 * decides, so every processor gives the same k. Each has two ways:
 *
 *     small means   subtract probabilities from u until nothing is left
 *     large means   k = floor(x), with w the normal quantile of u, s the root of the mean, and
 *                   x = mean + s w + P0(w) + P1(w) / s + P2(w) / s^2 + ...
 *
 * The P are the Cornish-Fisher polynomials for cumulants mean - B_n / n, where B_n are Bernoulli's
 * numbers: those of the smooth variable whose floor is Poisson, by Sheppard's correction.
 */
#ifndef MTGP_POISSON_H
#define MTGP_POISSON_H

#include "generator/normal.h"

#define MTGP_POISSON_MOST_MEAN 2e9

/* From these means on, the series takes over. Past 100, k! would overflow a double. */
#define MTGP_POISSON_FLOAT_SERIES 8
#define MTGP_POISSON_DOUBLE_SERIES 96

/* The terms of x from s w to P3, by powers of w, where r = 1 / s. */
#define MTGP_POISSON_COEFFICIENTS(real, s, r)                                                      \
    {                                                                                              \
        (real)(1. / 3) - (real)(8. / 405) * (r) * (r),                                             \
            (s) + (r) * ((real)(-1. / 36) + (real)(671. / 38880) * (r) * (r)),                     \
            (real)(1. / 6) + (real)(7. / 810) * (r) * (r),                                         \
            (r) * ((real)(-1. / 72) - (real)(137. / 38880) * (r) * (r)),                           \
            (real)(1. / 270) * (r) * (r), (real)(-23. / 17280) * (r) * (r) * (r)                   \
    }
#define MTGP_POISSON_POLYNOMIAL(c, w)                                                              \
    ((c)[0] + (w) * ((c)[1] + (w) * ((c)[2] + (w) * ((c)[3] + (w) * ((c)[4] + (w) * (c)[5])))))

MTGP_INLINE uint32_t mtgp_poisson_by_sum(double mean, uint32_t bits) {
    /* At step k both are multiplied by k!, which saves the divisions. */
    double term = exp(-mean);
    double left = ((double)bits + 0.5) / 4294967296.0 - term;
    double k = 0;
    while (left > 0) {
        term *= mean;
        left = left * ++k - term;
    }
    return (uint32_t)k;
}

MTGP_OUTLINE uint32_t mtgp_poisson_by_doubles(double mean, uint32_t bits) {
    if (mean < MTGP_POISSON_DOUBLE_SERIES) {
        return mtgp_poisson_by_sum(mean, bits);
    }
    const double w = mtgp_normal_double((uint64_t)bits << 32 | 0x80000000U);
    const double t = w * w;
    const double s = sqrt(mean);
    const double r = mtgp_reciprocal_double(s);
    const double c[] = MTGP_POISSON_COEFFICIENTS(double, s, r);
    const double p4 = -16. / 25515 + t * (-5189. / 408240 + t * (5. / 3024 + t * (19. / 34020)));
    const double p5 =
        w * (274867. / 146966400 +
             t * (2647909. / 293932800 + t * (-165779. / 195955200 + t * (-11237. / 43545600))));
    const double p6 =
        5408. / 3444525 + t * (-39281. / 13778100 +
                               t * (-9683. / 1530900 + t * (301. / 656100 + t * (13. / 102060))));
    /* The whole part stays out of the sum, where it would cost precision. */
    const double whole = floor(mean);
    const double x =
        mean - whole + MTGP_POISSON_POLYNOMIAL(c, w) + r * r * r * r * (p4 + r * (p5 + r * p6));
    return (uint32_t)(whole + floor(x));
}

/* What the series in floats needs of a mean. c is for x - whole - 1/2, which rounds to k - whole.
 */
typedef struct mtgp_poisson_series {
    uint32_t whole;
    float c[6], sure_within, tail_doubt;
} mtgp_poisson_series;

MTGP_INLINE mtgp_poisson_series mtgp_poisson_series_for(double mean) {
    const float r = mtgp_reciprocal_root_float((float)mean);
    /* The terms from P4 on come to less than (0.02 + 0.004 w^6) / s^4. */
    mtgp_poisson_series series = {(uint32_t)mean,
                                  MTGP_POISSON_COEFFICIENTS(float, (float)mean *r, r),
                                  0.499998F - 0.02F * r * r * r * r, 0.004F * r * r * r * r};
    series.c[0] += (float)(mean - series.whole) - 0.5F;
    return series;
}

/* *k is sure if the result is positive. It has no branch, so that values can overlap. */
MTGP_INLINE float mtgp_poisson_by_series(const mtgp_poisson_series *series, uint32_t bits,
                                         uint32_t *k) {
    /* Relative, with that of s and the roundings. Over all bits, an H200 needs 6.7e-7; the errors
     * that PTX allows its approximations could add 3.7e-7. */
#ifdef __CUDA_ARCH__
    const float quantile_slack = 1.1e-6F;
#else
    const float quantile_slack = 2.5e-6F;
#endif
    const float w = mtgp_normal_float(bits);
    const float x = MTGP_POISSON_POLYNOMIAL(series->c, w);
    const int32_t nearest = mtgp_nearest_integer(x);
    const float cube = w * w * w;
    *k = series->whole + (uint32_t)nearest;
    return series->sure_within - fabsf(x - (float)nearest) - quantile_slack * fabsf(x) -
           series->tail_doubt * cube * cube;
}

/* mtgp_poisson_by_sum in floats. Returns whether *k is sure. */
MTGP_INLINE bool mtgp_poisson_by_float_sum(float mean, uint32_t bits, uint32_t *k) {
    float term = mtgp_exp_float(-mean);
    float left = (float)bits * (1 / 4294967296.0F) - term;
    float doubt = 2e-6F; /* the exponential's error, and a rounding at each step */
    float count = 0;
    while (left > doubt) {
        term *= mean;
        left = left * ++count - term;
        doubt *= count;
    }
    *k = (uint32_t)count;
    return left < -doubt;
}

MTGP_INLINE uint32_t mtgp_poisson_value(double mean, uint32_t bits) {
    uint32_t k = 0;
    bool sure = false;
    if (mean < MTGP_POISSON_FLOAT_SERIES) {
        sure = mtgp_poisson_by_float_sum((float)mean, bits, &k);
    } else {
        const mtgp_poisson_series series = mtgp_poisson_series_for(mean);
        sure = mtgp_poisson_by_series(&series, bits, &k) > 0;
    }
    return sure ? k : mtgp_poisson_by_doubles(mean, bits);
}

#endif
