# The least version of each library, which is the oldest that shapcert is tested with.
# docs/guide/installing.md lists them. RapidCheck states no version.
option(SHAPCERT_OLDER_LIBRARIES "Try libraries that are older than those tested" OFF)

set(too_old "")

# A package that is not in use, or that states no version, passes.
function(shapcert_least name least found)
  if(NOT found STREQUAL "" AND found VERSION_LESS least)
    set(too_old "${too_old}  ${name} ${found} was found, and ${least} is the least\n" PARENT_SCOPE)
  endif()
endfunction()

# For a target of shapcert_find_library. The macros that hold the version's parts follow `header`.
function(shapcert_least_in_header name least target header)
  set(parts "")
  foreach(part IN LISTS ARGN)
    set(definition "^# *define[ \t]+${part}[ \t]+\"?([0-9._]+)")
    file(STRINGS "${SHAPCERT_${target}_INCLUDE}/${header}" line REGEX "${definition}")
    if(line MATCHES "${definition}")
      list(APPEND parts ${CMAKE_MATCH_1})
    endif()
  endforeach()
  string(REGEX REPLACE "[;_]" "." found "${parts}")
  shapcert_least(${name} ${least} "${found}")
  set(too_old "${too_old}" PARENT_SCOPE)
endfunction()

shapcert_least_in_header(GMP 6.2 gmp gmp.h __GNU_MP_VERSION __GNU_MP_VERSION_MINOR)
shapcert_least_in_header(MPFR 4.2 mpfr mpfr.h MPFR_VERSION_MAJOR MPFR_VERSION_MINOR)
shapcert_least_in_header(FLINT 2.9 flint flint/flint.h __FLINT_VERSION __FLINT_VERSION_MINOR)
if(NOT EXISTS ${SHAPCERT_flint_INCLUDE}/flint/arb.h)
  shapcert_least_in_header(Arb 2.23 arb arb.h ARB_VERSION)
endif()
shapcert_least_in_header(libuv 1.44 uv uv/version.h UV_VERSION_MAJOR UV_VERSION_MINOR)
shapcert_least_in_header(utf8proc 2.8 utf8proc utf8proc.h UTF8PROC_VERSION_MAJOR UTF8PROC_VERSION_MINOR)
shapcert_least_in_header(Boost 1.74 boost boost/version.hpp BOOST_LIB_VERSION)
shapcert_least(Highway 1.0.3 "${hwy_VERSION}")
shapcert_least(fmt 9.1 "${fmt_VERSION}")
shapcert_least(nlohmann-json 3.11 "${nlohmann_json_VERSION}")
shapcert_least(robin-map 1.2 "${tsl-robin-map_VERSION}")
shapcert_least(oneTBB 2021.8 "${TBB_VERSION}")
shapcert_least(CLI11 2.1 "${CLI11_VERSION}")
shapcert_least(pugixml 1.13 "${pugixml_VERSION}")
shapcert_least(GoogleTest 1.12 "${GTest_VERSION}")
shapcert_least(Benchmark 1.7 "${benchmark_VERSION}")

if(too_old AND SHAPCERT_OLDER_LIBRARIES)
  message(WARNING "These libraries are untested, so run the tests:\n${too_old}")
elseif(too_old)
  message(FATAL_ERROR "These libraries are too old:\n${too_old}"
                      "Install later ones and name their prefix in CMAKE_PREFIX_PATH, or use the conda "
                      "environment of environment.yml. To try them all the same, pass -DSHAPCERT_OLDER_LIBRARIES=ON.")
endif()
