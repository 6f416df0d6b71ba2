# A user's project, which cmake/test_install.cmake builds against the installed package. MANUAL is
# the installed folder with docs/ and examples/.
cmake_minimum_required(VERSION 3.22)
project(follows_the_manual LANGUAGES CXX)
enable_testing()

find_package(shapcert 99 QUIET)
if(shapcert_FOUND)
  message(FATAL_ERROR "find_package took shapcert ${shapcert_VERSION} for a later version")
endif()
foreach(release 0.1 0.2)
  find_package(shapcert ${release} REQUIRED)
endforeach()
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_subdirectory(${MANUAL}/examples/regression-test example)

# A program that includes the headers, finds the names in them, and links all of the one target.
function(documented target)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "HEADERS;NAMES")
  list(TRANSFORM its_HEADERS REPLACE ".+" "#include <\\0.hpp>\n")
  list(TRANSFORM its_NAMES REPLACE ".+" "using shapcert::\\0@end@\n")
  string(JOIN "" source ${its_HEADERS} ${its_NAMES} "int main() {}\n")
  set(end ";")
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "${source}" @ONLY)
  add_executable(uses_${target} ${PROJECT_BINARY_DIR}/${target}.cpp)
  get_target_property(type shapcert::${target} TYPE)
  if(type STREQUAL STATIC_LIBRARY)
    target_link_libraries(uses_${target} -Wl,--whole-archive $<TARGET_FILE:shapcert::${target}>
                          -Wl,--no-whole-archive)
  endif()
  target_link_libraries(uses_${target} shapcert::${target})
  add_test(NAME uses_${target} COMMAND uses_${target})
endfunction()

documented(games HEADERS games/game games/game_json
           NAMES Rational InputError LimitError spell parse_number games::Game)
documented(oracles HEADERS oracles/oracles NAMES oracles::subsets)
documented(solve HEADERS solve/solve
           NAMES reference::solve reference::solve_instance algorithms::DoubleGame)
documented(algorithms HEADERS algorithms/exact/sweep NAMES algorithms::sweep)
documented(data HEADERS data/tables/encode NAMES tables::Dataset)
documented(valuation HEADERS valuation/valuation)
documented(audit HEADERS audit/audit)
documented(gadgets HEADERS gadgets/reductions NAMES gadgets::SubsetSum gadgets::Gadget)
documented(generators
           HEADERS properties/generators/games properties/generators/tables
                   properties/generators/gadgets
           NAMES generators::games_of generators::any_games generators::tables_of
                 generators::subset_sums generators::formulas generators::deciding_gadgets
                 gadgets::Formula)

# Writes the blocks of one language in the page on C++ to <language>-1, <language>-2 and so on.
function(write_blocks language expected)
  file(READ ${MANUAL}/docs/guide/cpp.md rest)
  set(count 0)
  while(rest MATCHES "```${language}\n([^`]*)```(.*)")
    math(EXPR count "${count} + 1")
    file(WRITE ${PROJECT_BINARY_DIR}/${language}-${count} "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
  endwhile()
  if(NOT count EQUAL expected)
    message(FATAL_ERROR "cpp.md has ${count} blocks of ${language}, and ${expected} are tested")
  endif()
endfunction()
write_blocks(cmake 1)
write_blocks(cpp 2)
include_directories(${PROJECT_BINARY_DIR})

file(CONFIGURE OUTPUT first.cpp CONTENT [[#include "cpp-1"]])
add_executable(my_test ${PROJECT_BINARY_DIR}/first.cpp)
include(${PROJECT_BINARY_DIR}/cmake-1)
add_test(NAME first_program COMMAND my_test)
set_tests_properties(first_program PROPERTIES
                     PASS_REGULAR_EXPRESSION "^40/9\n(40/9|4\\.44444444.*) \\+- ")

file(CONFIGURE OUTPUT property.cpp CONTENT [[
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <oracles/oracles.hpp>
#include <properties/generators/games.hpp>
#include <solve/solve.hpp>
shapcert::Values my_exact_values(const shapcert::games::Game& game) {
  return shapcert::reference::solve(game, {}, "sweep").values();
}
#include "cpp-2"
]])
add_executable(property ${PROJECT_BINARY_DIR}/property.cpp)
target_link_libraries(property shapcert::generators shapcert::solve rapidcheck_gtest GTest::gtest_main)
add_test(NAME property COMMAND property)
set_tests_properties(property PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
