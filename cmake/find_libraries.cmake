# Finds what the installed libraries link against. Each failure names the Debian package.

macro(shapcert_find_package name debian_package)
  find_package(${name} QUIET ${ARGN})
  if(NOT ${name}_FOUND)
    message(FATAL_ERROR "${name} is missing. On Debian or Ubuntu, install ${debian_package}.")
  endif()
endmacro()

# For libraries that ship no CMake package. An empty `libraries` means header-only.
function(shapcert_find_library target header libraries debian_package)
  if(TARGET shapcert_deps::${target})
    return()
  endif()
  find_path(SHAPCERT_${target}_INCLUDE ${header})
  if(libraries)
    find_library(SHAPCERT_${target}_LIBRARY NAMES ${libraries})
  endif()
  if(NOT SHAPCERT_${target}_INCLUDE OR (libraries AND NOT SHAPCERT_${target}_LIBRARY))
    message(FATAL_ERROR "${header} is missing. On Debian or Ubuntu, install ${debian_package}.")
  endif()
  add_library(shapcert_deps::${target} INTERFACE IMPORTED)
  target_include_directories(shapcert_deps::${target} INTERFACE ${SHAPCERT_${target}_INCLUDE})
  target_link_libraries(shapcert_deps::${target} INTERFACE ${SHAPCERT_${target}_LIBRARY} ${ARGN})
endfunction()

# First, since a system without it needs more than a package. Version 0.16 has no CMake package.
find_package(hwy QUIET)
if(NOT hwy_FOUND OR hwy_VERSION VERSION_LESS 1.0.3)
  message(FATAL_ERROR [[
Highway 1.0.3 or later is missing. On Debian 12 or Ubuntu 24.04, install libhwy-dev. Ubuntu 22.04 has 0.16, which is too old. There, build in a Debian 12 container, or install Highway from source:
  git clone --depth 1 --branch 1.0.3 https://github.com/google/highway
  cmake -S highway -B highway/out -DBUILD_TESTING=OFF -DHWY_ENABLE_EXAMPLES=OFF -DCMAKE_POSITION_INDEPENDENT_CODE=ON
  sudo cmake --build highway/out --target install
Then configure with -DSHAPCERT_OLDER_LIBRARIES=ON, since its other libraries are older than those tested.]])
endif()

shapcert_find_library(gmp gmp.h gmp libgmp-dev)
shapcert_find_library(gmpxx gmpxx.h gmpxx libgmp-dev shapcert_deps::gmp)
shapcert_find_library(mpfr mpfr.h mpfr libmpfr-dev)
shapcert_find_library(flint flint/flint.h flint libflint-dev shapcert_deps::mpfr shapcert_deps::gmp)
if(EXISTS ${SHAPCERT_flint_INCLUDE}/flint/arb.h)  # FLINT 3 contains Arb.
  shapcert_find_library(arb flint/arb.h flint libflint-dev shapcert_deps::flint)
else()
  shapcert_find_library(arb arb.h "flint-arb;arb" libflint-arb-dev shapcert_deps::flint)
endif()
shapcert_find_library(csv csv.h csv libcsv-dev)
shapcert_find_library(utf8proc utf8proc.h utf8proc libutf8proc-dev)
shapcert_find_library(zlib zlib.h z zlib1g-dev)
shapcert_find_library(uv uv.h uv libuv1-dev)
shapcert_find_package(fmt libfmt-dev)
shapcert_find_package(nlohmann_json nlohmann-json3-dev)
shapcert_find_package(tsl-robin-map robin-map-dev)
shapcert_find_package(TBB libtbb-dev)
