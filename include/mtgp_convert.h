/* From random bits to floating-point values, for host and device. */
#ifndef MTGP_CONVERT_H
#define MTGP_CONVERT_H

#include "generator/distributions.h"

/* Normal and exponential values differ between processors, and from the exact quantile, by at most
 * these fractions of the value. For a log-normal value exp(mean + y), multiply the normal's
 * by 1 + |mean| + |y|, and count a subnormal value as the least normal one. All other types are the
 * same bits everywhere. */
#define MTGP_NORMAL_FLOAT_TOLERANCE 2e-6
#define MTGP_NORMAL_DOUBLE_TOLERANCE 4e-15
#define MTGP_EXPONENTIAL_FLOAT_TOLERANCE 4e-6
#define MTGP_EXPONENTIAL_DOUBLE_TOLERANCE 2e-15

/* The type names the distribution, and the function the precision: MTGP_FLOAT_NORMAL gives a normal
 * double too. An integer type, or one that needs parameters, gives NaN. With a constant type, the
 * choice costs nothing. */
MTGP_INLINE float mtgp_to_float(mtgp_type type, uint32_t bits) {
    const mtgp_type_facts facts = mtgp_facts_of(type);
    return mtgp_float_of(type < MTGP_TYPE_COUNT ? facts.kind : MTGP_KIND_NONE, facts.interval,
                         -0.0F, 1, bits);
}

MTGP_INLINE double mtgp_to_double(mtgp_type type, uint64_t bits) {
    const mtgp_type_facts facts = mtgp_facts_of(type);
    return mtgp_double_of(type < MTGP_TYPE_COUNT ? facts.kind : MTGP_KIND_NONE, facts.interval,
                          -0.0, 1, bits);
}

#endif
