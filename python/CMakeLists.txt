# The Python wheel. pip starts here, through pyproject.toml.
cmake_minimum_required(VERSION 3.22)
project(shapcert_python LANGUAGES CXX)

set(SHAPCERT_BUILT "" CACHE PATH "A finished build of this checkout, to use in place of a new one")

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(Python 3.10 COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(NOT Python_FOUND)
  message(FATAL_ERROR "Python.h is missing. On Debian or Ubuntu, install python3-dev.")
endif()
find_package(nanobind CONFIG REQUIRED)
# Before our dependencies, or nanobind would take the system's robin-map, which may be too old.
file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})

set(SHAPCERT_TESTS OFF CACHE BOOL "")
include(../cmake/dependencies.cmake)
if(SHAPCERT_BUILT)
  include(${SHAPCERT_BUILT}/built-targets.cmake)
  set(program shapcert::shapcert)
else()
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
  add_subdirectory(.. suite EXCLUDE_FROM_ALL)
  unset(CMAKE_UNITY_BUILD)
  set(program shapcert)
  add_custom_target(with_program ALL DEPENDS shapcert)
endif()

set_target_properties(_core PROPERTIES UNITY_BUILD ON)
target_compile_options(_core PRIVATE -Wall -Wextra -ffp-contract=off)
target_compile_definitions(_core PRIVATE SHAPCERT_VERSION="${SKBUILD_PROJECT_VERSION}")
target_link_libraries(_core PRIVATE shapcert::valuation shapcert::solve shapcert::audit
                      shapcert::reports TBB::tbb)
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:--exclude-libs,ALL can_hide_archives)
if(can_hide_archives)
  target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
endif()

install(TARGETS _core LIBRARY DESTINATION shapcert)
install(PROGRAMS $<TARGET_FILE:${program}> DESTINATION ${SKBUILD_SCRIPTS_DIR})
