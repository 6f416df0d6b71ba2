# Libraries come from where the compiler does: from its conda environment, or else from none. Only
# the variable CMAKE_PREFIX_PATH adds other places. Left to itself, CMake would also search each
# environment that is active or on the PATH, and mix its libraries with the system's.

# The conda environment that holds a path, or nothing.
function(shapcert_environment_of out path)
  while(NOT EXISTS "${path}/conda-meta" AND path MATCHES "^(/.*)/[^/]*$")
    set(path "${CMAKE_MATCH_1}")
  endwhile()
  if(EXISTS "${path}/conda-meta")
    file(REAL_PATH "${path}" path)
  else()
    set(path "")
  endif()
  set(${out} "${path}" PARENT_SCOPE)
endfunction()

shapcert_environment_of(SHAPCERT_ENVIRONMENT "${CMAKE_CXX_COMPILER}")

# Narrows every search until the calling function returns.
macro(shapcert_search_one_prefix)
  cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST offered)
  list(APPEND offered ${SHAPCERT_ENVIRONMENT} ${CMAKE_SYSTEM_PREFIX_PATH})
  set(CMAKE_SYSTEM_PREFIX_PATH "")
  foreach(prefix IN LISTS offered)
    shapcert_environment_of(environment "${prefix}")
    if(environment STREQUAL SHAPCERT_ENVIRONMENT)
      list(APPEND CMAKE_SYSTEM_PREFIX_PATH "${prefix}")
    endif()
  endforeach()
  set(CMAKE_FIND_USE_CMAKE_ENVIRONMENT_PATH OFF)
  set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
  set(CMAKE_FIND_USE_PACKAGE_REGISTRY OFF)
endmacro()

function(shapcert_missing what debian_package)
  if(SHAPCERT_ENVIRONMENT)
    message(FATAL_ERROR "${what} is missing from ${SHAPCERT_ENVIRONMENT}, where the compiler is. "
                        "Use the environment of environment.yml, or a compiler outside conda.")
  endif()
  message(FATAL_ERROR "${what} is missing. On Debian or Ubuntu, install ${debian_package}. "
                      "Without root, use the conda environment of environment.yml.")
endfunction()
