# shellcheck shell=bash
# Sourced by the other scripts: installs packages and keeps build/ up to date.
# Everything is said on standard error, and a failure exits with status 3, which weft never uses.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$root/build
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# Each entry is a Debian package (or alternatives), then the command, <header> or /file that shows it elsewhere.
build_packages=(
    'g++ c++'
    'cmake cmake'
    'make make'
    'pkg-config|pkgconf pkg-config'
    'libsystemc-dev <systemc>'
    'libboost-program-options-dev <boost/program_options.hpp>'
    'libboost-iostreams-dev <boost/iostreams/filter/bzip2.hpp>'
    'libbz2-dev <bzlib.h>'
    'zlib1g-dev <zlib.h>'
    'libzstd-dev <zstd.h>'
    'libelf-dev <gelf.h>'
    'libfmt-dev <fmt/format.h>'
    'libyaml-cpp-dev <yaml-cpp/yaml.h>'
    'nlohmann-json3-dev <nlohmann/json.hpp>'
    'libpcg-cpp-dev <pcg_random.hpp>'
    'libkainjow-mustache-dev <kainjow/mustache.hpp>'
    'libjs-chart.js /usr/share/javascript/chart.js/chart.min.js'
)
program_packages=(
    'gcc-riscv64-unknown-elf riscv64-unknown-elf-gcc'
    'picolibc-riscv64-unknown-elf riscv64-unknown-elf-gcc'
)
test_packages=(
    "${program_packages[@]}"
    'libcatch2-dev|catch2 <catch2/catch_reporter_tap.hpp>|<catch2/catch_all.hpp>'
    'gtkwave vcd2fst'
    'verilator verilator'
    'chromium|chromium-browser chromium'
    'python3 python3'
)
unseen_packages=()

fail() {
    echo "weft: $*" >&2
    ((${#unseen_packages[@]} == 0)) || printf 'weft: missing package: %s\n' "${unseen_packages[@]}" >&2
    exit 3
}

dpkg_has_any() {
    # shellcheck disable=SC2086 # one word for each alternative
    [[ $(dpkg-query -W -f ' ${db:Status-Status}' ${1//|/ } 2>/dev/null) == *' installed'* ]]
}

system_has_any() {
    local sign
    for sign in ${1//|/ }; do
        case $sign in
        '<'*) "${CXX:-c++}" -std=c++20 -E -x c++ - <<<"#if !__has_include($sign)"$'\n#error\n#endif' ;;
        /*) [[ -e $sign ]] ;;
        *) command -v "$sign" ;;
        esac &>/dev/null && return
    done
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "weft: installing ${*//|/ or }"
    "${apt[@]}" update || true # one broken source need not stop the others
    "${apt[@]}" satisfy --yes --no-remove --no-install-recommends "$@" ||
        fail "cannot install packages; as root, run: apt-get satisfy ${*@Q}"
}

# Installs the missing ones on Debian and Ubuntu. Elsewhere CMake may yet find them under a prefix of
# the user's, so they are named only if a later step fails.
require() {
    local entry missing=()
    for entry in "$@"; do
        if [[ -e /etc/debian_version ]]; then
            dpkg_has_any "${entry%% *}" || missing+=("${entry%% *}")
        elif ! system_has_any "${entry#* }"; then
            unseen_packages+=("${entry#* }, in Debian's ${entry%% *}")
        fi
    done
    ((${#missing[@]} == 0)) || apt_install "${missing[@]}" </dev/null >&2
}

# Runs a command while no other script works on the build folder.
alone() {
    mkdir -p "$build" || fail "cannot create $build"
    {
        flock 9 || fail "cannot lock $build with flock, from util-linux"
        "$@"
    } 9>"$build/setup.lock" </dev/null >&2
}

cached() {
    [[ ! -e $build/CMakeCache.txt ]] || sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}

# Configures with the given NAME=VALUE options, unless that is done. Other options keep their values.
configure() {
    local option changes=()
    # The cache of a moved or copied checkout would build the old sources.
    [[ $(cached CMAKE_HOME_DIRECTORY) -ef $root ]] || rm -f "$build"/{CMakeCache.txt,cmake_install.cmake}
    for option in "$@"; do
        [[ $(cached "${option%%=*}") == "${option#*=}" ]] || changes+=("-D$option")
    done
    # A cross-compiler that has come since the last time.
    if [[ $(cached WEFT_RISCV_GCC) == *-NOTFOUND ]] && command -v riscv64-unknown-elf-gcc >/dev/null; then
        changes+=(-UWEFT_RISCV_GCC)
    fi
    [[ ${#changes[@]} == 0 && -e $build/cmake_install.cmake ]] || cmake -S "$root" -B "$build" "${changes[@]}"
}

compile() {
    local idle='Built target|Consolidate compiler|Re-checking globbed|no work to do'
    cmake --build "$build" --config Release --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" |
        { grep --line-buffered -Ev "$idle" || true; }
    ((PIPESTATUS[0] == 0)) || fail "the build failed"
}

# Whether any further argument matches the pattern, or is a platform file that does.
mentions() {
    local argument pattern=$1
    for argument in "${@:2}"; do
        [[ $argument =~ $pattern ]] && return
        [[ $argument == *.y*ml && -f $argument ]] && grep -q "$pattern" -- "$argument" && return
    done
    return 1
}

# shellcheck disable=SC2120 # scripts/weft passes its arguments
build_weft() {
    require "${build_packages[@]}"
    ! mentions 'build/programs/[a-z]*\.elf' "$@" || require "${program_packages[@]}"
    configure || fail "CMake cannot configure the build"
    compile weft
    ! mentions 'build/examples/devices/libaccelerator\.so' "$@" || compile accelerator
}

# shellcheck disable=SC2120 # CI passes options
configure_tests() {
    require "${build_packages[@]}" "${test_packages[@]}"
    configure WEFT_BUILD_TESTS=ON "$@" && return
    configure WEFT_BUILD_TESTS=OFF &>/dev/null || true # scripts/weft must work without the tests' packages
    fail "CMake cannot configure the tests"
}

build_tests() {
    configure_tests
    compile all
}
