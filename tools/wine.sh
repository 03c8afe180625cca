#!/usr/bin/env bash
# Runs Windows Python under Wine, with this checkout installed: the tests, or any other arguments for Python.
#   tools/wine.sh                    all the tests
#   tools/wine.sh tools/package.py   the Windows application
# It needs micromamba, pip, and Debian's wine, wine64 and binutils-mingw-w64.
set -euo pipefail
cd "$(dirname "$0")/.."

home=${GRADER_WINE_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/grader-wine}
python_home=$home/python
packages=$python_home/Lib/site-packages
export WINEPREFIX=$home/prefix WINEDEBUG=-all
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree=;mshtml="  # NumPy needs Microsoft's own C library
export WINEPATH="Z:$python_home;Z:$python_home/Library/bin"

install() {
  python3 -m pip install --quiet --upgrade --target "$packages" \
    --platform win_amd64 --python-version 3.12 --only-binary=:all: "$@"
}

# Wine 8 lacks some things that Windows has.
make_up_for_wine() {
  rm -f "$python_home/DLLs/_wmi.pyd"
  echo "import _winapi; del _winapi.CopyFile2" >"$packages/sitecustomize.py"
  printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$home/random.def"
  x86_64-w64-mingw32-as -o "$home/empty.o" /dev/null
  x86_64-w64-mingw32-ld --dll --entry 0 -o "$python_home/bcryptprimitives.dll" "$home/empty.o" "$home/random.def"
  wineboot --init >/dev/null 2>&1
  # The application takes these from Windows, and not from Python's folder.
  cp "$python_home"/{bcryptprimitives,ucrtbase}.dll "$WINEPREFIX/drive_c/windows/system32/"
}

rm -rf "$home/wheel"
python3 -m pip wheel --quiet --no-deps --wheel-dir "$home/wheel" .
wheel=$(echo "$home"/wheel/*.whl)
if ! cmp --silent pyproject.toml "$home/pyproject.toml"; then
  rm -rf "$python_home"
  micromamba create --yes --quiet --prefix "$python_home" --platform win-64 --channel conda-forge python=3.12
  # pip judges a requirement's markers by this system, so those for Windows alone are named here.
  install "$wheel[test,package]" colorama pefile pywin32-ctypes
  make_up_for_wine
  cp pyproject.toml "$home/"
fi
install --no-deps "$wheel"

[ $# -gt 0 ] || set -- -m pytest
# Windows Python cannot start on a Unix pipe that Wine did not make, unless all three streams are pipes.
true | wine "$python_home/python.exe" "$@" 2>&1 | cat
