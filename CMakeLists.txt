cmake_minimum_required(VERSION 3.22)
project(shapcert VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Exact and certified k-nearest-neighbour Data Shapley")

option(SHAPCERT_TESTS "Build the tests" ON)
option(SHAPCERT_BENCHMARKS "Build the benchmarks" OFF)
option(SHAPCERT_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(SHAPCERT_FAULTS "Build the driver of scripts/faults" OFF)
option(SHAPCERT_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# A loss, game or metric that a switch leaves out must not fall into another, even by `default`.
add_compile_options(-Werror=switch -Werror=switch-enum)
# A fused multiply-add would change distance ties and the bits of certified values.
add_compile_options(-Wall -Wextra -ffp-contract=off -fopenmp-simd -fno-semantic-interposition
                    $<$<BOOL:${SHAPCERT_WERROR}>:-Werror>)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # False alarms: GCC 12 on adding strings, and any GCC on a source file inside a unity file.
  add_compile_options(-Wno-restrict -Wno-subobject-linkage)
elseif(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # `omp simd` is a hint, which sanitized loops cannot take.
  add_compile_options(-Wno-pass-failed)
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(base)
add_subdirectory(games)
add_subdirectory(data)
add_subdirectory(oracles)
add_subdirectory(algorithms)
add_subdirectory(gadgets)
add_subdirectory(solve)
add_subdirectory(valuation)
add_subdirectory(audit)
add_subdirectory(properties)
add_subdirectory(reports)
add_subdirectory(cli)
shapcert_compile_quickly(audit checker claims reports cli)
if(SHAPCERT_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(SHAPCERT_FUZZ)
  add_subdirectory(fuzz)
endif()
include(cmake/install.cmake)

# With these, python/CMakeLists.txt makes a wheel from a finished build.
get_property(libraries GLOBAL PROPERTY SHAPCERT_LIBRARIES)
export(TARGETS shapcert ${libraries} NAMESPACE shapcert:: FILE built-targets.cmake)
