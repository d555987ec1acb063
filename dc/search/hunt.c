#include "dc/search/hunt.h"

#include "dc/search/certificate.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

/* A ticket is a candidate's place in the walk. These two lie before and after all. */
#define CANCELLED 0
#define OPEN UINT64_MAX

/* Up to this exponent, a GPU tests faster than threads can sieve and temper. Two degrees less then
 * give it an eighth more of the shortest tests, for a fifth of the sieving. */
#define THREADS_LIMIT_A_GPU_UP_TO 23209
#define ERRAND_SIEVE_SAVING 2

struct dc_hunt {
    const dc_ground *ground;
    uint32_t id;

    pthread_mutex_t lock; /* of the walk, and of `best` */
    dc_lot *_Atomic lot;

    _Atomic uint64_t best_ticket; /* OPEN, CANCELLED, or the ticket of `best` */
    mtgp_params best;
};

typedef struct candidate {
    dc_lot *lot; /* NULL for none */
    uint32_t member;
} candidate;

bool dc_ground_init(dc_ground *ground, dc_recipe recipe, uint32_t sieve_depth) {
    *ground = (dc_ground){.recipe = recipe, .threads_each = 1};
    poly_workspace space;
    if (poly_workspace_init(&space, poly_engine_find(NULL), recipe.mexp)) {
        ground->plan = (dc_test_plan){recipe.mexp, sieve_depth, DC_CPU_GCD_COST,
                                      dc_window_new(&space, dc_window_length(recipe.mexp))};
    }
    poly_workspace_free(&space);
    if (space.failed || !dc_sieve_init(&ground->sieve, sieve_depth)) {
        return false;
    }
    const bool is_hurried =
        recipe.mexp <= THREADS_LIMIT_A_GPU_UP_TO && sieve_depth > ERRAND_SIEVE_SAVING;
    ground->errand_sieve =
        dc_sieve_part(&ground->sieve, sieve_depth - (is_hurried ? ERRAND_SIEVE_SAVING : 0));
    return true;
}

void dc_ground_free(dc_ground *ground) {
    dc_sieve_free(&ground->sieve);
}

static dc_mark mark_of(candidate at) {
    return atomic_load_explicit(at.lot->marks + at.member, memory_order_relaxed);
}

static uint64_t ticket_of(candidate at) {
    return (uint64_t)at.lot->attempt << 32 | at.member;
}

void dc_lot_mark(dc_lot *lot, uint32_t member, dc_phase verdict) {
    uint8_t unmarked = DC_UNMARKED;
    atomic_compare_exchange_strong(lot->marks + member, &unmarked,
                                   verdict == DC_IRREDUCIBLE ? DC_PROVEN : DC_STRUCK);
}

static void free_lot(dc_lot *lot) {
    poly_workspace_free(&lot->storage);
    free(lot);
}

/* The next family that is not passed over. NULL without memory. */
static dc_lot *next_lot(const dc_hunt *hunt, poly_workspace *space, bool is_errand) {
    const dc_ground *const ground = hunt->ground;
    const uint32_t mexp = ground->recipe.mexp, free_bits = dc_family_free_bits(mexp);
    const size_t mark_words = ((size_t)1 << free_bits) / sizeof(uint64_t);
    dc_lot *const lot = calloc(1, sizeof *lot);
    if (lot == NULL) {
        return NULL;
    }
    if (!poly_workspace_of(&lot->storage, NULL,
                           (free_bits + 1) * poly_room(poly_words(mexp)) + poly_room(mark_words))) {
        free_lot(lot);
        return NULL;
    }
    dc_family_init(&lot->family, &lot->storage, mexp);
    lot->earlier = hunt->lot;
    lot->attempt = lot->earlier != NULL ? lot->earlier->attempt + 1 : DC_FIRST_ATTEMPT;
    while (!dc_family_derive(&lot->family, space, &ground->recipe, hunt->id, lot->attempt) &&
           !space->failed) {
        lot->attempt++;
    }
    void *const marks = poly_take(&lot->storage, mark_words);
    _Static_assert(DC_STRUCK == true && sizeof(bool) == sizeof *lot->marks, "flags are marks");
    dc_sieve_run(is_errand ? &ground->errand_sieve : &ground->sieve, space, &lot->family, marks);
    lot->marks = marks;
    if (space->failed) {
        free_lot(lot);
        return NULL;
    }
    return lot;
}

dc_hunt *dc_hunt_create(const dc_ground *ground, uint32_t id) {
    dc_hunt *hunt = malloc(sizeof *hunt);
    if (hunt != NULL) {
        *hunt = (dc_hunt){
            .ground = ground, .id = id, .lock = PTHREAD_MUTEX_INITIALIZER, .best_ticket = OPEN};
    }
    return hunt;
}

void dc_hunt_destroy(dc_hunt *hunt) {
    for (dc_lot *lot = hunt->lot, *earlier; lot != NULL; lot = earlier) {
        earlier = lot->earlier;
        free_lot(lot);
    }
    pthread_mutex_destroy(&hunt->lock);
    free(hunt);
}

dc_lot *dc_hunt_lot(const dc_hunt *hunt) {
    return hunt->lot;
}

bool dc_hunt_wants_help(const dc_hunt *hunt) {
    return hunt->best_ticket == OPEN;
}

void dc_hunt_cancel(dc_hunt *hunt) {
    hunt->best_ticket = CANCELLED;
}

const mtgp_params *dc_hunt_result(const dc_hunt *hunt) {
    return hunt->best_ticket == CANCELLED ? NULL : &hunt->best;
}

/* Moves the walk past struck members. None if that ends the family. */
static candidate front(dc_hunt *hunt) {
    candidate at = {hunt->lot, 0};
    if (at.lot == NULL) {
        return at;
    }
    const uint32_t end = dc_family_walk_length(&at.lot->family);
    for (at.member = at.lot->next_member; at.member < end && mark_of(at) == DC_STRUCK;) {
        at.member++;
    }
    at.lot->next_member = at.member;
    return at.member < end ? at : (candidate){NULL, 0};
}

bool dc_hunt_has_errand(dc_hunt *hunt) {
    const candidate at = front(hunt);
    return at.lot == NULL || mark_of(at) == DC_PROVEN;
}

static candidate take_candidate(dc_hunt *hunt, poly_workspace *space, bool will_test) {
    candidate taken = {NULL, 0};
    pthread_mutex_lock(&hunt->lock);
    while (dc_hunt_wants_help(hunt) && !space->failed) {
        const candidate at = front(hunt);
        if (at.lot != NULL) {
            if (will_test || mark_of(at) != DC_UNMARKED) {
                at.lot->next_member++;
                taken = at;
            }
            break;
        }
        dc_lot *const lot = next_lot(hunt, space, !will_test);
        space->failed |= lot == NULL;
        hunt->lot = lot != NULL ? lot : hunt->lot;
    }
    pthread_mutex_unlock(&hunt->lock);
    return taken;
}

static bool is_wanted(const dc_hunt *hunt, const poly_workspace *space, candidate at) {
    return !space->failed &&
           ticket_of(at) < atomic_load_explicit(&hunt->best_ticket, memory_order_relaxed);
}

static void test_candidate(const dc_hunt *hunt, poly_workspace *space, candidate at,
                           poly polynomial, dc_pause *pause, void *context) {
    const dc_test_plan *const plan = &hunt->ground->plan;
    uint64_t *const kept = poly_take(space, dc_test_kept_words(plan));
    dc_test test = dc_test_open(space, plan, polynomial, kept, (dc_progress){0});
    while (mark_of(at) == DC_UNMARKED && is_wanted(hunt, space, at)) {
        dc_test_advance(&test);
        if (dc_is_decided(test.at) && !space->failed) {
            dc_lot_mark(at.lot, at.member, test.at.phase);
        } else {
            pause(context);
        }
    }
    poly_release(space, kept);
}

static void offer(dc_hunt *hunt, const mtgp_params *set, uint64_t ticket) {
    pthread_mutex_lock(&hunt->lock);
    /* Only a cancellation can get in between, and it must stand. */
    uint64_t best = hunt->best_ticket;
    if (ticket < best && atomic_compare_exchange_strong(&hunt->best_ticket, &best, ticket)) {
        hunt->best = *set;
    }
    pthread_mutex_unlock(&hunt->lock);
}

/* Tempers an irreducible candidate and, if it is good enough, certifies and offers it. */
static mtgp_status finish_candidate(dc_hunt *hunt, poly_workspace *space, candidate at,
                                    mtgp_params *set, poly polynomial, mtgp_error *error) {
    dc_describe_polynomial(set, polynomial);
    MTGP_TRY(quality_temper_on(set, hunt->ground->threads_each, error));
    if (!quality_meets_targets(set)) {
        at.lot->marks[at.member] = DC_STRUCK;
        at.lot->has_missed = true;
        return MTGP_OK;
    }
    if (dc_certify(space, set, polynomial)) {
        offer(hunt, set, ticket_of(at));
    } else if (!space->failed) {
        return MTGP_FAIL(
            error, MTGP_ERROR_INTERNAL,
            "id %" PRIu32
            ": the generator's output does not have the polynomial that passed the test",
            set->id);
    }
    return MTGP_OK;
}

mtgp_status dc_hunt_work(dc_hunt *hunt, poly_workspace *space, dc_pause *pause, void *context,
                         mtgp_error *error) {
    const poly polynomial = poly_new(space, poly_words(hunt->ground->recipe.mexp));
    mtgp_status status = MTGP_OK;
    for (candidate at;
         status == MTGP_OK && (at = take_candidate(hunt, space, pause != NULL)).lot != NULL;) {
        mtgp_params set;
        dc_family_member(&at.lot->family, at.member, &set, polynomial);
        if (pause != NULL) {
            test_candidate(hunt, space, at, polynomial, pause, context);
        }
        if (mark_of(at) == DC_PROVEN && is_wanted(hunt, space, at)) {
            status = finish_candidate(hunt, space, at, &set, polynomial, error);
        }
    }
    poly_release(space, polynomial.words);
    if (space->failed) {
        status = MTGP_FAIL(error, MTGP_ERROR_MEMORY, "out of memory");
    }
    if (status != MTGP_OK) {
        dc_hunt_cancel(hunt);
    }
    return status;
}
