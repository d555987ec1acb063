# More than 1,000 blocks of the real curand() against the reference generator.
# shellcheck shell=bash
# shellcheck source=tests/codegen/support.sh
source "$MTGP_SOURCE/tests/codegen/support.sh"

command -v "${NVCC:-}" >/dev/null || skip "no CUDA toolkit"
generate --target curand --out vendor
check_vendor_on_gpu "$NVCC" -Werror all-warnings
