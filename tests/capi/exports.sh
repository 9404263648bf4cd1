#!/usr/bin/env bash
# Usage: exports.sh LIBRARY HEADER...
set -euo pipefail
library=$1
shift

declared() { sed -n 's/^CAUSANT_API [^(]*\(causant_[a-z0-9_]*\)(.*/\1/p' "$@" | sort; }
exported() {
  nm --dynamic --defined-only "$library" | awk '$2 != "A" { print $3 }' |
    sed 's/@@CAUSANT_[0-9.]*$//' | sort
}

diff <(declared "$@") <(exported)
objdump --private-headers "$library" | grep 'SONAME *libcausant\.so\.1$'
# Fortran's limit on names.
[[ -z $(exported | awk 'length > 63') ]]
