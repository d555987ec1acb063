#include "cli/create/options.h"

#include "cli/command.h"
#include "cli/options.h"
#include "dc/cuda/engine.h"

#include <stdlib.h>
#include <string.h>

typedef struct parsing {
    cli_create_options options;
    cli_selection selection;
    cli_workers workers;
} parsing;

static const struct argp_option option_list[] = {
    {"seed", 's', "TEXT", 0,
     "Any text: the same seed gives the same sets on every machine (default: " DC_DEFAULT_SEED ")",
     0},
    {"output-file", 'f', "CSV", 0,
     "Add the sets to this CSV file, keeping all that it holds; - is standard output", 0},
    {"verbose", 'v', NULL, 0, "Describe each set on standard error as it is found", 0},
    {0}};

static void take_argument(struct argp_state *state, cli_selection *selection, const char *text) {
    if (state->arg_num == 0 && selection->sets.mexp == 0 && !selection->id_given) {
        cli_select_mexp(state, selection, text);
    } else if (state->arg_num == 0) {
        argp_error(state, "unexpected argument '%s': use either --mexp and --id, or MEXP ID", text);
    } else if (state->arg_num == 1) {
        cli_select_id(state, selection, text);
    } else {
        argp_error(state, "unexpected argument '%s' after MEXP ID", text);
    }
}

static void pass_on(const char *text) {
    cli_note("%s", text);
}

/* Naming one of the CPU's engines leaves the GPUs alone. */
static void choose_processors(struct argp_state *state, const char *engine,
                              create_request *request) {
    const bool required = engine != NULL && strcmp(engine, DC_CUDA_ENGINE) == 0;
    /* The search needs one work queue, and CUDA starts sooner with no more. No thread runs yet. */
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", 0);
    mtgp_error error;
    if (required && dc_cuda_find(&error) != MTGP_OK) {
        argp_failure(state, EXIT_FAILURE, 0, "--engine " DC_CUDA_ENGINE ": %s", error.message);
    }
    request->engine = required ? NULL : engine;
    request->gpu = (dc_gpu_use){.scouts = request->engine == NULL ? dc_cuda_scouts() : NULL,
                                .required = required,
                                .sets = request->count,
                                .note = pass_on};
}

static void finish(struct argp_state *state, parsing *parsed) {
    const db_selection *sets = &parsed->selection.sets;
    const bool original = state->arg_num > 0;
    if (sets->mexp == 0) {
        argp_error(state, "--mexp is needed, such as --mexp 23209");
    }
    if (state->arg_num == 1) {
        argp_error(state, "the first ID is missing after MEXP");
    }
    create_request *request = &parsed->options.request;
    request->width = sets->width != 0 ? sets->width : 32;
    request->mexp = sets->mexp;
    request->first_id = sets->first_id;
    request->count = sets->count != 0 ? sets->count : 1;
    choose_processors(state, parsed->workers.engine, request);
    request->threads = parsed->workers.threads;
    request->db_path = !original || parsed->selection.db_given ? parsed->selection.db : NULL;
    parsed->options.threads_given = parsed->workers.threads_given;
    parsed->options.to_stdout =
        request->csv_path != NULL ? strcmp(request->csv_path, "-") == 0 : original;
    if (parsed->options.to_stdout) {
        request->csv_path = NULL;
    }
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    parsing *parsed = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &parsed->selection;
        state->child_inputs[1] = &parsed->workers;
        return 0;
    case 's':
        parsed->options.request.seed = text;
        return 0;
    case 'f':
        if (text[0] == '\0') {
            argp_error(state, "-f takes a file name, not an empty text");
        }
        parsed->options.request.csv_path = text;
        return 0;
    case 'v':
        parsed->options.verbose = true;
        return 0;
    case ARGP_KEY_ARG:
        take_argument(state, &parsed->selection, text);
        return 0;
    case ARGP_KEY_END:
        finish(state, parsed);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

cli_create_options cli_create_parse(const char *name, const char *doc, int argc, char **argv) {
    const struct argp_child children[] = {
        {.argp = &cli_creator_selector_argp}, {.argp = &cli_workers_argp}, {0}};
    const struct argp parser = {.options = option_list,
                                .parser = parse_option,
                                .args_doc = "--mexp=M\nMEXP ID",
                                .doc = doc,
                                .children = children};
    parsing parsed = {.options.request.seed = DC_DEFAULT_SEED,
                      .workers.other_engine = DC_CUDA_ENGINE};
    cli_parse(name, &parser, argc, argv, &parsed);
    return parsed.options;
}
