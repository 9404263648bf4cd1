#!/usr/bin/env bash
# Usage: tarball.sh TARBALL SYSROOT, from the repository's root, with CC a compiler for that sysroot.
# Checks what the tarball asks of its host, and runs it on the sysroot's glibc 2.17.
set -euo pipefail
tarball=$(realpath "$1") glibc=$2/lib64
source tools/dev/consumers.sh
leave_checkout
tar --extract --file "$tarball" --strip-components 1

# Prints the libraries and symbol versions that the files need, and that neither glibc 2.17 nor the
# tarball has.
beyond_old_hosts() {
  objdump --private-headers "$@" | awk '
    $1 == "NEEDED" && $2 !~ /^(lib(c|m|dl|rt|pthread|csv|causant)|ld-linux-x86-64)\.so/ { print $2 }
    $1 ~ /^R(UN)?PATH$/ && $2 !~ /^(\$ORIGIN[^:]*:?)+$/ { print $2 }
    /^Version References/ { is_reference = 1 }
    /file format/ { is_reference = 0 }
    is_reference && $1 ~ /^0x/ && $4 !~ /^(CAUSANT_.*|GLIBC_2\.([0-9]|1[0-7])(\.[0-9]+)?)$/ { print $4 }'
}

[[ $(beyond_old_hosts /bin/bash) == *GLIBC_2.3* ]]
if beyond_old_hosts bin/* lib/*.so* | grep .; then
  echo "The tarball needs these, which an old host may lack" >&2
  exit 1
fi

# Runs a copy that names the old loader. Called by hand, that loader leaves any PIE's stdout null.
on_old_host() {
  patchelf --set-interpreter "$glibc/ld-2.17.so" --output "$1.old" "$1"
  chmod +x "$1.old"
  LD_LIBRARY_PATH=$glibc "$1.old" "${@:2}"
}

"$CC" analyze.c -o example -Wl,-rpath,"$outside/lib",-rpath-link,lib \
  $(PKG_CONFIG_PATH=lib/pkgconfig pkg-config --cflags --libs causant)
LD_DEBUG=libs on_old_host ./example auto_mpg.csv columns=mpg,weight 2>&1 |
  grep "calling init: $glibc/libc.so.6"
does_main_job on_old_host ./example
does_main_job on_old_host bin/causant analyze --threads 2
does_main_job bin/causant analyze
# An error unwinds through the private C++ runtime.
[[ $(on_old_host ./example auto_mpg.csv columns=mpg,wieght 2>&1) == *"'wieght'"* ]]
