#!/usr/bin/env bash
# Installs OR-Tools into the checkout's Python environment; ./eccsim runs this on first need.
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

exclusively update_python solver
