# shellcheck shell=bash
# What the tests on a GPU and on the emulator share.

[ -n "$NVCC" ] || skip "the CUDA toolkit was not found"

# generate WIDTH MEXP COUNT: makes the folder WIDTH-MEXP.
generate() {
    mtgpdc --width "$1" --mexp "$2" --count "$3"
    mtgp-codegen --width "$1" --mexp "$2" --out "$1-$2"
}

# The values that a sample printed, without its times.
values() {
    "$@" | grep -E 'first|last'
}

# check_programs WIDTH MEXP: runs the samples and the C examples of a folder with 3 sets.
check_programs() {
    local sample=./$1-$2/sample$1-cuda suffix expected
    expected=$(mtgp-stream --width "$1" --mexp "$2" --id 0 --seed 1 --seeding original --values 5 |
        od -An -v -w40 -tu$(($1 / 8)) | xargs)
    expect_equal "$(values "$sample" 3 5000 | head -n 1 | xargs)" "first: $expected"
    for suffix in -tex -minmem -fast; do
        expect_equal "$(values "$sample$suffix" 3 5000)" "$(values "$sample" 3 5000)"
        expect_equal "$("$sample$suffix")" 3
    done
    expect_failure 1 'only 3' "$sample" 4 1000
    expect_failure 2 Usage "$sample" 3 -5
    expect_failure 2 Usage "$sample" 0 5

    "./$1-$2/examples/example_fill" | grep -Eq '^(-?[0-6]\.[0-9]+ ){3}' || fail "example_fill"
    local checkpoint=./$1-$2/examples/example_checkpoint first second
    first=$("$checkpoint")
    cp checkpoint.bin kept.bin
    second=$("$checkpoint")
    [ "$first" != "$second" ] || fail "the second run did not resume"
    cp kept.bin checkpoint.bin
    expect_equal "$("$checkpoint")" "$second"
    truncate -s -1 checkpoint.bin
    expect_failure 1 . "$checkpoint"
    rm checkpoint.bin
}

# compile_beside_libraries FOLDER MORE-SOURCE NVRTC-OPTION...: makes kernel.cubin, by
# ./compile_with_nvrtc.
compile_beside_libraries() {
    export LD_LIBRARY_PATH=${NVCC%/*}/../lib64${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    [ -x compile_with_nvrtc ] ||
        "$NVCC" -o compile_with_nvrtc "$MTGP_SOURCE/tests/kernels/compile_with_nvrtc.c" -lnvrtc
    local cuda_headers
    read -ra cuda_headers <<<"${CUDA_CPPFLAGS/-isystem /-I} ${CUDA_CPPFLAGS/-isystem /-I}/cccl"
    ./compile_with_nvrtc "$(cat "$MTGP_SOURCE/tests/kernels/beside_libraries.cu")"$'\n'"$2" -I"$1" \
        "${cuda_headers[@]}" -std=c++17 -DNDEBUG "${@:3}"
}

# check_misuse FOLDER COMPILER...: each misuse in a kernel gives one message, even without assert.
check_misuse() {
    build_misuse misuse_warp "$@"
    ./misuse plain
    expect_misuse ragged 'sync_block'
    expect_misuse partial 'whole warps'
    expect_misuse returned 'whole warps'
    expect_misuse empty 'key is empty'
    expect_misuse barrier 'sync_block'
    expect_misuse second 'only one'
    expect_misuse mixed 'the same calls'
    expect_misuse mean 'Poisson'
    expect_misuse bound 'bound'
    expect_misuse type 'only the uniform and normal'

    build_misuse misuse "$@"
    ./misuse plain
    expect_misuse null 'pointer is NULL'
    expect_misuse surplus 'more blocks than'
    expect_misuse returned 'returned before'
    expect_misuse same_stream 'already has'
    expect_misuse same_storage 'one mtgp_block_storage'
    expect_misuse uneven_pair 'drew unequally'
    expect_misuse never_released 'still in use'
}

# build_misuse SOURCE FOLDER COMPILER...: makes ./misuse.
build_misuse() {
    "${@:3}" -std=c++17 -DNDEBUG -DMTGP_WAIT_SECONDS=0.2 -I"$2" -c -o misuse.o \
        "$MTGP_SOURCE/tests/kernels/$1.cu"
    "${@:3}" -o misuse misuse.o "$2/libmtgp_cuda.a"
}

# expect_misuse NAME COMPLAINT
expect_misuse() {
    if ./misuse "$1" 2>misuse.txt; then
        fail "nothing stopped the kernel $1"
    fi
    expect_equal "$(grep -c "$2" misuse.txt) of $(wc -l <misuse.txt)" "1 of 1"
}

# flip_table_bit FILE NUMBER: changes the lowest bit of the top byte of hexadecimal constant NUMBER.
flip_table_bit() {
    awk -v wanted="$2" '{
        rest = $0
        while (match(rest, /0x[0-9a-f][0-9a-f]/)) {
            digit = substr(rest, RSTART + 3, 1)
            if (++seen == wanted) digit = substr("1032547698badcfe", index("0123456789abcdef", digit), 1)
            printf "%s%s", substr(rest, 1, RSTART + 2), digit
            rest = substr(rest, RSTART + 4)
        }
        print rest
    }' "$1" >"$1.new"
    mv "$1.new" "$1"
}
