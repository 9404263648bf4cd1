#!/usr/bin/env bash
# Usage: deb.sh PACKAGE, from the repository's root. Uses the package, unpacked, as it would be
# used in /usr; nothing is installed.
set -euo pipefail
package=$(realpath "$1")
source tools/dev/consumers.sh
leave_checkout tests/consumers/find_package/CMakeLists.txt

apt-get install --simulate --no-install-recommends "$package" | grep '^Inst causant '
dpkg-deb --field "$package" Depends | grep libcsv3
dpkg-deb --extract "$package" moved
[[ $(ls moved) == usr && -f moved/usr/share/doc/causant/licences/libfftw3 ]]
does_main_job moved/usr/bin/causant analyze
link_by_cmake "$outside/moved/usr"
link_by_pkg_config "$outside/moved/usr"
