# More than 1,000 blocks of the real rocrand() against the reference generator.
# shellcheck shell=bash
# shellcheck source=tests/codegen/support.sh
source "$MTGP_SOURCE/tests/codegen/support.sh"

command -v hipcc >/dev/null || skip "no hipcc"
[ -e /dev/kfd ] || [ "${MTGP_LONG_TESTS:-}" = 1 ] || skip "no AMD GPU"
generate --target rocrand --out vendor
architecture=()
[ -e /dev/kfd ] || architecture=(--offload-arch=gfx90a)
check_vendor_on_gpu hipcc "${architecture[@]}" -DROCRAND
