/* compile_with_nvrtc SOURCE OPTION...: compiles the text of a kernel, as CuPy would. Machine
 * code, if the options ask for it, goes to kernel.cubin. */
#include <nvrtc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool write_machine_code(nvrtcProgram program) {
    size_t size = 0;
    if (nvrtcGetCUBINSize(program, &size) != NVRTC_SUCCESS || size == 0) {
        return true;
    }
    char *code = malloc(size);
    FILE *file = fopen("kernel.cubin", "wb");
    const bool written = code != NULL && file != NULL &&
                         nvrtcGetCUBIN(program, code) == NVRTC_SUCCESS &&
                         fwrite(code, 1, size, file) == size;
    free(code);
    return file != NULL && fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
    nvrtcProgram program = NULL;
    if (argc < 2 ||
        nvrtcCreateProgram(&program, argv[1], "draw.cu", 0, NULL, NULL) != NVRTC_SUCCESS) {
        return EXIT_FAILURE;
    }
    const nvrtcResult result = nvrtcCompileProgram(program, argc - 2, (const char **)argv + 2);
    size_t size = 0;
    nvrtcGetProgramLogSize(program, &size);
    char *log = calloc(size + 1, 1);
    if (log != NULL && nvrtcGetProgramLog(program, log) == NVRTC_SUCCESS) {
        fputs(log, stderr);
    }
    free(log);
    const bool done = result == NVRTC_SUCCESS && write_machine_code(program);
    nvrtcDestroyProgram(&program);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
