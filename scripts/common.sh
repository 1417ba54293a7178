# shellcheck shell=bash
# Shared by the scripts that set a machine up. They run from the repository's root.

source scripts/dependencies.sh

install_test_packages() {
    provide zlib.h png.h gmock/gmock.h benchmark/benchmark.h boost/crc.hpp nlohmann/json.hpp \
        Random123/philox.h mpirun
}

# Usage: install_python_group GROUP FOLDER [PYTHON]
# Makes a virtual environment in the folder, with that dependency group of pyproject.toml.
install_python_group() {
    [[ ! $2/bin/installed -nt pyproject.toml ]] || return 0
    local python=${3:-python3} pip=("$2/bin/pip" install --quiet --disable-pip-version-check --no-compile --no-cache-dir)
    local can_build='import ensurepip, os, sys, sysconfig
assert sys.version_info >= (3, 10) and os.path.exists(sysconfig.get_path("include") + "/Python.h")'
    "$python" -c "$can_build" 2>/dev/null || install_packages python3-dev python3-venv
    "$python" -c "$can_build" && "$python" -m venv "$2" && "${pip[@]}" 'pip>=25.1' &&
        "${pip[@]}" --group "$1" && touch "$2/bin/installed"
}

# Puts ruff, mypy, pytest and what the Python package needs in `python_tools`.
python_tools=$PWD/build/python-tools/bin
install_python_tools() { install_python_group check "${python_tools%/bin}"; }

install_hip() { install_packages hipcc libamdhip64-dev rocm-device-libs rocminfo; }

# Provides what a build needs, and sets `preset` for this machine's device.
# CROSSRAND_PRESET overrides the choice.
# shellcheck disable=SC2034  # The callers read it.
prepare_build() {
    provide c++ cmake ninja hwy/highway.h CLI/CLI.hpp
    for program in c++ cmake ninja; do
        is_there "$program" && continue
        echo "The build needs a C++17 compiler, CMake 3.22 and Ninja, and $program is missing or too old." >&2
        echo "Load or install it. On Debian or Ubuntu, CROSSRAND_APT=1 lets this script use sudo for that." >&2
        exit 1
    done
    preset=cpu
    if [[ -n ${CROSSRAND_PRESET:-} ]]; then
        preset=${CROSSRAND_PRESET,,}
    elif nvidia-smi -L >/dev/null 2>&1; then
        if command -v nvcc >/dev/null; then
            preset=cuda
        else
            echo "There is an NVIDIA GPU but no nvcc. Install the CUDA toolkit to use it." >&2
        fi
    elif [[ -e /dev/kfd ]]; then
        command -v hipcc >/dev/null || install_hip || true
        if command -v hipcc >/dev/null; then
            preset=hip
        else
            echo "There is an AMD GPU but no hipcc. Install ROCm to use it." >&2
        fi
    fi
    echo "Back end: $preset"
}

# The cards that the checks build for. Each takes six minutes of one core, so CI has room for three.
declare -A cards_of_rocm=([5]=gfx90a [6]=gfx942 [7]=gfx1201)
[[ -z ${CROSSRAND_ALL_CARDS:-} ]] ||
    cards_of_rocm=([5]='gfx90a;gfx1030' [6]='gfx942;gfx1100' [7]='gfx950;gfx1201')

# Builds the library with ROCm 6 or 7 into build/hip6 or build/hip7.
build_with_rocm() {
    scripts/fetch_rocm
    cmake -G Ninja -B "build/hip$1" --log-level=WARNING -DCROSSRAND_GPU=hip -DGPU_TARGETS="${cards_of_rocm[$1]}" \
        -DCROSSRAND_HIPCC="$PWD/build/rocm/$1/usr/bin/hipcc" -DCROSSRAND_CPU_TARGETS= \
        -DCROSSRAND_JOIN_ENGINES=ON -DCROSSRAND_SAMPLES=OFF -DCROSSRAND_CLI=OFF >/dev/null
    cmake --build "build/hip$1" --parallel "$(nproc)" >"build/hip$1/log" || { cat "build/hip$1/log" && false; }
}
