# The .deb, and the tarball for old hosts, in dist/. Sourced by ./dev.

package() {
  local kinds=("$@") kind
  (($#)) || kinds=(deb tarball)
  setup
  install_packages dpkg-dev file patchelf
  for kind in "${kinds[@]}"; do
    [[ $(type -t "package_$kind") ]] || { echo "No package '$kind': deb or tarball" >&2 && return 2; }
    "package_$kind"
  done
}

# Makes a tree $1 with the copyright files of what every package holds, and of the packages that follow.
add_licences() {
  local folder=$1/share/doc/causant name
  rm -rf "$1"
  install -D --mode 644 docs/licences.md "$folder/licences.md"
  for name in libopenblas-pthread-dev liblapacke-dev libfftw3-dev libhwy-dev libboost1.74-dev \
    librandom123-dev nlohmann-json3-dev libcli11-dev "${@:2}"; do
    install -D --mode 644 "/usr/share/doc/$name/copyright" "$folder/licences/${name%-dev}"
  done
  cp /usr/share/common-licenses/{Apache-2.0,GPL-2,GPL-3,LGPL-2.1} "$folder/licences"
}

# Builds in $1, with the CMake arguments that follow. The compiler, its flags and the folder's depth
# are those of build/dev, so ccache has every object already.
build_for_package() {
  cmake -S . -B "$1" -G Ninja -DCAUSANT_WERROR=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${@:2}"
  cmake --build "$1"
}

# Usage: pack BUILD GENERATOR PREFIX. The tree BUILD/extra goes under the package's PREFIX.
pack() {
  rm -rf "$1/packed"
  cpack --config "$1/CPackConfig.cmake" -G "$2" -B "$1/packed" \
    -D CPACK_INSTALLED_DIRECTORIES="$1/extra;$3"
  install -D --mode 644 --target-directory dist "$1"/packed/causant*
}

package_deb() {
  local work=$PWD/build/deb
  add_licences "$work/extra"
  build_for_package "$work" -DCMAKE_INSTALL_PREFIX=/usr
  pack "$work" DEB usr
  bash tests/packages/deb.sh "$work"/packed/*.deb
}

# The usual objects, linked against glibc 2.17 by conda-forge's GCC of the same major version.
package_tarball() (
  work=$PWD/build/tarball
  conda=$PWD/build/conda/old_hosts target=x86_64-conda-linux-gnu
  # Debian's Expat calls glibc 2.36, and its libgfortran.a cannot go in a shared library.
  conda_environment old_hosts gxx_impl_linux-64=12 gfortran_impl_linux-64=12 \
    sysroot_linux-64=2.17 expat
  # This compiler would write its own folder into every program's search path.
  sed -i 's/%{!static:-rpath [^}]*}//' "$conda/lib/gcc/$target"/*/specs
  export OLD_HOST_CXX=$conda/bin/$target-g++

  add_licences "$work/extra" libcsv3 libgcc-s1
  licences=$work/extra/share/doc/causant/licences
  expat=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$conda"/conda-meta/expat-*.json)
  cp "$expat/info/licenses/COPYING" "$licences/expat"
  # It stays a shared library, so that its user can replace it, as the LGPL asks.
  install -D --preserve-timestamps --mode 644 --target-directory "$work/extra/lib" \
    /usr/lib/x86_64-linux-gnu/libcsv.so.3

  build_for_package "$work" -DCMAKE_CXX_LINKER_LAUNCHER="$PWD/cmake/old_hosts/link.sh" \
    -DCAUSANT_BUILD_STATIC=OFF -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_RPATH='$ORIGIN' \
    -DEXPAT_LIBRARY="$conda/lib/libexpat.a" -DCSV_LIBRARY="$work/extra/lib/libcsv.so.3" \
    -DGFORTRAN_LIBRARY="$conda/$target/lib/libgfortran.a" \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$work/extra/lib"
  pack "$work" TGZ .
  CC=$conda/bin/$target-gcc bash tests/packages/tarball.sh "$work"/packed/*.tar.gz \
    "$conda/$target/sysroot"
)
