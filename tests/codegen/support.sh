# shellcheck shell=bash
# What the tests of mtgp-codegen share.
# shellcheck source=tests/support/support.sh
source "$MTGP_SOURCE/tests/support/support.sh"

unset MAKEFLAGS MFLAGS MAKELEVEL
here=$MTGP_SOURCE/tests/codegen

# invent_sets WIDTH MEXP COUNT [POS OF SET 1]: puts sets with random rows into a ready catalogue of
# the test's own. They have no long period, which neither tables nor generators notice. Like real ones,
# those of 64/23209 temper all 64 bits.
invent_sets() {
    export MTGP_PARAMS_DIR=$scratch/ready PATH=$MTGP_BUILD/tests/trusting:$PATH
    mkdir -p "$MTGP_PARAMS_DIR"
    awk -v width="$1" -v mexp="$2" -v count="$3" -v pos="${4:-0}" '
        function word() { return sprintf("%04x%04x", rand() * 65536, rand() * 65536) }
        BEGIN {
            srand(width + mexp)
            low = width == 64 ? "00000000" : ""
            for (bit = 0; bit < width; bit += 4) {
                kept = mexp % width - bit
                mask = mask (kept >= 4 ? "f" : kept <= 0 ? "0" : substr("8ce", kept, 1))
            }
            print "sha1,mexp,type,id,pos,sh1,sh2,tbl_0,tbl_1,tbl_2,tbl_3,tmp_0,tmp_1,tmp_2,tmp_3," \
                "mask,weight,delta,low_defect"
            for (id = 0; id < count; id++) {
                printf "\"%s\",%d,uint%d_t,%d,%d,13,4,", word() word() word() word() word(), mexp,
                    width, id, id == 1 && pos ? pos : 3 + id % 16
                for (row = 0; row < 8; row++)
                    printf "0x%s%s,", word(), (low != "" && row >= 4 && mexp == 23209 ? word() : low)
                printf "0x%s,%d,%d,0\n", mask, 1001 + id % 1000 * 2, 500 + id * 37 % 101
            }
        }' >"$MTGP_PARAMS_DIR/mtgp$1-$2.csv"
}

generate() {
    mtgp-codegen --builtin "$@"
}

# The names and contents of all that a folder holds.
snapshot() {
    (cd "$1" && find . | sort && find . -type f -exec sha1sum {} + | sort)
}

# expect_vendor_words PROGRAM CSV FIRST BLOCKS WORDS SEED THREADS, for a build of vendor_draw.cu.
expect_vendor_words() {
    "$1" "${@:3}" >drawn || fail "$* exited with $?"
    "$MTGP_BUILD/tests/codegen/vendor_words" "${@:2:5}" >expected
    expect_equal "$(stat -c %s drawn)" $(($4 * $5 * 4))
    cmp drawn expected || fail "$* drew other words than the reference"
}

# check_vendor_on_host TARGET SHAPE COMPILER-OPTION...: the helper, with the vendor's own set-up and
# drawing code, at the edges of its groups; a block of a shape that they get wrong; and two
# blocks on one state.
check_vendor_on_host() {
    invent_sets 32 11213 1100 95
    generate --target "$1" --out vendor
    c++ -x c++ -O1 -fsanitize=address -Ivendor "${@:3}" "$here/vendor_draw.cu" -o draw
    local range status
    for range in '0 1' '0 200' '0 201' '0 513' '0 1100' '199 402' '1099 1'; do
        # shellcheck disable=SC2086
        expect_vendor_words ./draw ready/mtgp32-11213.csv $range 1100 0x12345678fffffff0 1
    done
    expect_vendor_words ./draw ready/mtgp32-11213.csv 3 600 10 0xffffff00 1 # the seeds wrap
    for range in '0 1101' '1 1100' '1100 1' '0 0' '-1 2' '2147483647 2'; do
        status=0
        # shellcheck disable=SC2086
        ./draw $range 1 1 1 || status=$?
        expect_equal "$range: $status" "$range: 3"
    done
    c++ -x c++ -DNDEBUG -DBLOCK="$2" -Ivendor "${@:3}" "$here/vendor_draw.cu" -o misshapen
    expect_failure 134 'one dimension and at most 256' ./misshapen 0 1 1 1 1
    c++ -x c++ -DNDEBUG -DSHARED_STATE -Ivendor "${@:3}" "$here/vendor_draw.cu" -o sharing
    ./sharing 0 1 1 1 1 >/dev/null
    expect_failure 134 'state of its own' ./sharing 0 2 1 1 1
}

# check_vendor_on_gpu COMPILER...: for a table of the ready catalogue's sets.
check_vendor_on_gpu() {
    local sets=$MTGP_SOURCE/params/mtgp32-11213.csv status=0
    "$@" -Ivendor "$here/vendor_draw.cu" -o draw
    ./draw 0 1 1 1 1 >/dev/null || status=$?
    [ "$status" != 77 ] || skip "it builds, but there is no GPU to run it"
    expect_vendor_words ./draw "$sets" 0 1024 4096 0x123456789abcdef0 256
    expect_vendor_words ./draw "$sets" 23 1001 3000 7 100
    ./draw 0 2 1024 1 512 >/dev/null 2>stderr && fail "blocks of 512 threads drew"
    grep 'at most 256 threads' stderr
    "$@" -Ivendor -DNDEBUG -DSHARED_STATE "$here/vendor_draw.cu" -o sharing
    ./sharing 0 1 4096 1 256 >/dev/null
    ./sharing 0 2 256 1 256 >/dev/null 2>stderr && fail "two blocks drew from one state"
    grep 'state of its own' stderr
}
