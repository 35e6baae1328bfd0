# shellcheck shell=bash
# Puts the tools that deps/setup installed first on PATH. Source this file.

DEVIR_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export DEVIR_ROOT
export DEVIR_DEPS=${DEVIR_DEPS:-$DEVIR_ROOT/deps/installed}
export PATH=$DEVIR_DEPS/conda/bin:$DEVIR_DEPS/node_modules/.bin:$PATH
