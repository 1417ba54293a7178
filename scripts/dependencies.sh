# shellcheck shell=bash
# Finds programs and libraries, and fetches those that are missing. It needs no root.

# What is fetched without apt goes here.
tools=$PWD/build/tools
PATH=$tools/conda/bin:$tools/pip/bin:$PATH:/usr/local/cuda/bin:/opt/rocm/bin
[[ ! -d $tools/conda ]] || export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$tools/conda

# For a program or a header: its Debian packages, those of conda-forge, and PyPI's.
declare -A packages_with=(
    [c++]='g++||'
    [cmake]='cmake|cmake|cmake'
    [ninja]='ninja-build|ninja|ninja'
    [mpirun]='libopenmpi-dev openmpi-bin pkgconf||'
    [hwy/highway.h]='libhwy-dev|libhwy|'
    [CLI/CLI.hpp]='libcli11-dev|cli11|'
    [zlib.h]='zlib1g-dev|zlib|'
    [png.h]='libpng-dev|libpng|'
    [gmock/gmock.h]='libgtest-dev libgmock-dev|gtest gmock|'
    [benchmark/benchmark.h]='libbenchmark-dev|benchmark|'
    [boost/crc.hpp]='libboost-dev|libboost-headers|'
    [nlohmann/json.hpp]='nlohmann-json3-dev|nlohmann_json|'
    [Random123/philox.h]='librandom123-dev||'
)

# Root may use apt, and so may anyone who sets CROSSRAND_APT to 1, through sudo. With 0, nobody does.
may_use_apt() {
    local choice=${CROSSRAND_APT:-$((EUID == 0))}
    case ${choice,,} in
        1 | yes | on | true) command -v apt-get >/dev/null ;;
        0 | no | off | false) false ;;
        *) echo "CROSSRAND_APT must be 1 or 0, not '$choice'" >&2 && exit 1 ;;
    esac
}

install_with_apt() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    # CI runs two scripts at once, and apt allows only one.
    flock "${BASH_SOURCE[0]}" "${as_root[@]}" apt-get update -qq &&
        flock "${BASH_SOURCE[0]}" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@"
}

conda_program() { type -P micromamba || type -P mamba || type -P conda; }

install_with_conda() {
    local action=create
    [[ ! -d $tools/conda/conda-meta ]] || action=install
    "$(conda_program)" "$action" --yes --prefix "$tools/conda" --override-channels --channel conda-forge "$@" &&
        export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$tools/conda
}

install_with_pip() {
    python3 -m venv "$tools/pip" && "$tools/pip/bin/pip" install --retries 1 "$@"
}

is_there() {
    case $1 in
        cmake) cmake --version 2>/dev/null | grep -qE 'version (3\.(2[2-9]|[3-9][0-9])|[4-9])' ;;
        c++) command -v "${CXX:-c++}" >/dev/null ;;
        *.h | *.hpp)
            local prefixes
            IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}"
            prefixes=("${prefixes[@]/%//include}")
            printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
                "${CXX:-c++}" "${prefixes[@]/#/-I}" -E -x c++ - >/dev/null 2>&1
            ;;
        *) command -v "$1" >/dev/null ;;
    esac
}

# Usage: provide PROGRAM_OR_HEADER...
# Tries each way that is open for those that are missing. CMake then fetches a few more, and says
# what it leaves out.
provide() {
    local ways=(apt conda pip) place thing choices missing
    for place in "${!ways[@]}"; do
        case ${ways[place]} in
            apt) may_use_apt || continue ;;
            conda) conda_program >/dev/null || continue ;;
        esac
        missing=()
        for thing in "$@"; do
            IFS='|' read -ra choices <<<"${packages_with[$thing]}"
            is_there "$thing" || read -ra missing <<<"${missing[*]} ${choices[place]:-}"
        done
        ((${#missing[@]} > 0)) || continue
        echo "Fetching with ${ways[place]}: ${missing[*]}"
        mkdir -p "$tools"
        "install_with_${ways[place]}" "${missing[@]}" >"$tools/${ways[place]}.log" 2>&1 ||
            echo "That failed (see build/tools/${ways[place]}.log), so the build goes on without."
        hash -r
    done
}

# For the project's own checks, which need Debian: installs those of the packages that are missing.
install_packages() {
    local missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if may_use_apt; then
        echo "Installing ${missing[*]}"
        install_with_apt "${missing[@]}" >/dev/null
    else
        echo "This may need Debian's ${missing[*]}. With CROSSRAND_APT=1 it installs them." >&2
    fi
}
