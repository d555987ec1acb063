/* A candidate matters only if none before it in its hunt is irreducible. So new ones go to the
 * hunts that expect the fewest irreducible ones among those already under test.
 *
 * Each turn takes the results of the batch before last, and lists all undecided candidates again.
 * Some of those the running batch decides, and the kernel then passes them over. All that touches a
 * hunt is done with the board locked, and nothing that can wait for the GPU is.
 */
#include "dc/cuda/scout.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

/* By Mertens, a polynomial of degree p with no factor up to k is irreducible with chance this k /
 * p; and with twice that if its parity is odd. */
#define MERTENS 1.78F
/* A hunt that expects this many gets no more. Where wide teams share a multiprocessor, more work
 * would slow them, and little more than one candidate in its last stage is enough. */
#define ENOUGH_WHEN_SHARED 1.3F
#define ENOUGH_WHEN_ALONE 2.0F
/* Hunts are topped up to a common level, which rises by this factor until the batch is full. */
#define LEVEL_GROWTH 1.25F
/* A candidate with this chance has a long way to go, and others wait on it: it gets a wide team. */
#define URGENT_CHANCE 0.08F
/* In a family where one member has missed the quality targets, the chance that another meets them.
 */
#define PROMISE_AFTER_A_MISS 0.15F
#define IDLE_MICROSECONDS 1000

/* What the scout knows of one place on the board. */
typedef struct post {
    dc_lot *lot; /* the family that the device has; NULL for none */
    uint64_t order;
    uint32_t candidates;
    uint32_t first_proven;
    float promise; /* the chance that an irreducible member is the set */
    float expected;
} post;

typedef struct candidate {
    dc_job job; /* job.family is its post */
    uint64_t order;
} candidate;

typedef struct scout {
    dc_device *device;
    dc_board *board;
    post *posts;
    candidate *candidates; /* by slot */
    uint32_t *slots;       /* the first `count` are in use, oldest first */
    uint32_t count;
} scout;

static float chance(const scout *self, dc_progress at) {
    const dc_test_plan *const plan = &self->device->launch.plan;
    const uint32_t covered = at.phase == DC_PARITY ? plan->sieved : 2 * MAX(plan->sieved, at.steps);
    return MIN(1.0F, MERTENS * (float)covered / (float)plan->degree);
}

/* Forgets hunts that have ended, and follows the others to their latest families. */
static void visit_posts(scout *self, dc_batch *batch) {
    for (uint32_t i = 0; i < self->board->capacity; i++) {
        const dc_task *const task = self->board->tasks + i;
        post *const here = self->posts + i;
        if (task->hunt == NULL || task->order != here->order) {
            *here = (post){.order = task->order};
        }
        dc_lot *const lot = task->hunt != NULL ? dc_hunt_lot(task->hunt) : NULL;
        if (lot != here->lot && here->candidates == 0 &&
            dc_device_stage(self->device, batch, i, &lot->family)) {
            here->lot = lot;
        }
        here->candidates = 0;
        here->first_proven = UINT32_MAX;
        here->expected = 0;
        here->promise = here->lot != NULL && here->lot->has_missed ? PROMISE_AFTER_A_MISS : 1;
    }
}

/* Returns the number of candidates that the batch decided. */
static uint32_t take_results(scout *self, const dc_batch *batch) {
    uint32_t decided = 0;
    for (const dc_job *job = batch->jobs; job < batch->jobs + batch->count; job++) {
        dc_job *const known = &self->candidates[job->slot].job;
        if (known->serial == job->serial && job->at.phase != DC_PARITY) {
            known->at = job->at;
            decided += dc_is_decided(job->at);
        }
    }
    return decided;
}

/* Whether to keep it. A proven one is kept, to hold its hunt back until a thread has judged it. */
static bool review(scout *self, const candidate *each) {
    post *const here = self->posts + each->job.family;
    if (here->lot == NULL || here->order != each->order) {
        return false;
    }
    const uint32_t member = each->job.member;
    if (dc_is_decided(each->job.at)) {
        dc_lot_mark(here->lot, member, each->job.at.phase);
    }
    const dc_mark mark = here->lot->marks[member];
    if (mark == DC_STRUCK) {
        return false;
    }
    here->candidates++;
    here->expected += here->promise * (mark == DC_PROVEN ? 1 : chance(self, each->job.at));
    if (mark == DC_PROVEN && here->promise == 1) {
        here->first_proven = MIN(here->first_proven, member);
    }
    return true;
}

static void review_all(scout *self) {
    const uint32_t before = self->count;
    self->count = 0;
    for (uint32_t i = 0; i < before; i++) {
        const uint32_t slot = self->slots[i];
        if (review(self, self->candidates + slot)) {
            self->slots[i] = self->slots[self->count];
            self->slots[self->count++] = slot;
        }
    }
}

static void top_up(scout *self, uint32_t index, float level, uint32_t wanted) {
    post *const here = self->posts + index;
    dc_lot *const lot = here->lot;
    while (here->expected < level && self->count < wanted &&
           lot->scouted < dc_family_walk_length(&lot->family)) {
        const uint32_t member = lot->scouted++;
        if (atomic_load_explicit(lot->marks + member, memory_order_relaxed) == DC_UNMARKED) {
            const uint32_t slot = self->slots[self->count++];
            self->candidates[slot] =
                (candidate){{++self->device->serials, slot, index, member, {0}}, here->order};
            here->candidates++;
            here->expected += here->promise * chance(self, (dc_progress){0});
        }
    }
}

static void recruit(scout *self, uint32_t wanted) {
    const dc_grid grid = self->device->launch.grid;
    const float enough = grid.wide < grid.warps ? ENOUGH_WHEN_SHARED : ENOUGH_WHEN_ALONE;
    float level = chance(self, (dc_progress){0});
    while (self->count < wanted && level < enough) {
        level = MIN(level * LEVEL_GROWTH, enough);
        for (uint32_t i = 0; i < self->board->capacity; i++) {
            if (self->posts[i].lot != NULL && self->posts[i].expected < level &&
                dc_hunt_wants_help(self->board->tasks[i].hunt)) {
                top_up(self, i, level, wanted);
            }
        }
    }
}

/* Those after a proven member stay in their slots, in case it misses the quality targets. */
static void list_jobs(const scout *self, dc_batch *batch, bool urgent) {
    for (uint32_t i = 0; i < self->count; i++) {
        const dc_job *const job = &self->candidates[self->slots[i]].job;
        if ((chance(self, job->at) >= URGENT_CHANCE) == urgent && !dc_is_decided(job->at) &&
            job->member < self->posts[job->family].first_proven) {
            batch->jobs[batch->count] = *job;
            batch->jobs[batch->count++].at = (dc_progress){0};
        }
    }
}

static void take_turn(scout *self, dc_batch *batch) {
    const dc_device *const device = self->device;
    const uint32_t decided = take_results(self, batch);
    visit_posts(self, batch);
    review_all(self);
    /* Enough for every team, after what this batch and the running one may decide. */
    recruit(self, MIN(device->slots, device->teams + device->teams / 4 + 2 * decided));
    batch->count = 0;
    list_jobs(self, batch, true);
    batch->urgent = batch->count;
    list_jobs(self, batch, false);
    batch->urgent = batch->count <= device->wide_teams ? batch->count : batch->urgent;
    self->board->has_errands = true;
}

static mtgp_status take_turns(scout *self, mtgp_error *error) {
    for (uint32_t turn = 0;; turn++) {
        dc_batch *const batch = self->device->batches + turn % DC_BATCHES;
        MTGP_TRY(dc_device_wait(batch, error));
        pthread_mutex_lock(&self->board->lock);
        const bool over = self->board->over;
        if (!over) {
            take_turn(self, batch);
        }
        pthread_mutex_unlock(&self->board->lock);
        if (over) {
            return MTGP_OK;
        }
        MTGP_TRY(dc_device_launch(self->device, batch, error));
        if (batch->count == 0) {
            usleep(IDLE_MICROSECONDS);
        }
    }
}

mtgp_status dc_scout(dc_device *device, dc_board *board, mtgp_error *error) {
    scout self = {.device = device,
                  .board = board,
                  .posts = calloc(board->capacity, sizeof *self.posts),
                  .candidates = calloc(device->slots, sizeof *self.candidates),
                  .slots = calloc(device->slots, sizeof *self.slots)};
    mtgp_status status = MTGP_FAIL(error, MTGP_ERROR_MEMORY, "out of memory");
    if (self.posts != NULL && self.candidates != NULL && self.slots != NULL) {
        for (uint32_t i = 0; i < device->slots; i++) {
            self.slots[i] = i;
        }
        status = take_turns(&self, error);
    }
    free(self.slots);
    free(self.candidates);
    free(self.posts);
    return status;
}
