shapcert_library(cli PUBLIC shapcert::claims shapcert::valuation shapcert::audit
                 shapcert::experiments shapcert::reports CLI11::CLI11 TBB::tbb
                 PRIVATE shapcert_deps::crypto)

# Rewritten on every build, but only when the commit or the proofs have changed.
add_custom_target(shapcert_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/commit.cpp -P ${PROJECT_SOURCE_DIR}/cmake/commit.cmake
  BYPRODUCTS commit.cpp)
target_sources(shapcert_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/commit.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(shapcert_cli shapcert_commit)

add_executable(shapcert main.cpp)
target_link_libraries(shapcert PRIVATE shapcert::cli)
set_target_properties(shapcert PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
