file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(shapcert_benchmarks ${sources})
target_link_libraries(shapcert_benchmarks PRIVATE shapcert::cli benchmark::benchmark)
set_target_properties(shapcert_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
