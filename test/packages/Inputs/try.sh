#!/bin/bash
# usage: try.sh ROOT BIN. Runs the main jobs of an installed copy, while the checkout's build is out of sight.
set -ex
cp "$1"/examples/*.c* .
if [ -z "$HIDDEN" ] && unshare -rm true; then
  HIDDEN=yes exec unshare -rm sh -c 'for place in "$1/build" $HIDE; do mount -t tmpfs none "$place"; done; exec bash "$0" "$@"' "$0" "$@"
fi
for toolkit in --cuda-path=builtin --no-cache; do
  status=0
  "$2/gpu-tidy" $toolkit grid.cu smooth.c -- > found || status=$?
  test $status = 1 && test "$(grep -c 'warning: .*\[gpu-' found)" = 2 || exit 1
done
"$2/gpu-tidy" --explain=gpu-leak | grep Why
"$2/gpu-clang-tidy" smooth.c -- | grep gpu-
echo 'int *none = 0;' > plain.cpp
"$2/gpu-clang-tidy" --checks=modernize-use-nullptr plain.cpp -- | grep 'warning: .*modernize-use-nullptr'
if [ -d "$2/../share/gpu-tidy/flang" ]; then
  printf 'subroutine s(n)\nuse openacc\nuse iso_c_binding\n!$acc routine seq\nreal :: all(n)\nend\n' > a.f90
  "$2/gpu-tidy" a.f90 -- | grep 'warning: .*gpu-device-vla'
fi
"$2/gpu-tidy-confirm" --help
python3 - "$2/gpu-clangd" <<'END'
import pathlib, sys
from measure.lsp import Editor
assert [found["code"] for found in Editor(sys.argv[1]).open(pathlib.Path("grid.cu"))] == ["gpu-sizeof-mismatch"]
END
