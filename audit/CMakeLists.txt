shapcert_library(audit PUBLIC shapcert::solve shapcert::data PRIVATE shapcert_deps::uv)
# On its own, so that only a program that starts valuators needs libuv when it runs.
set_source_files_properties(protocol/process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
shapcert_tests(audit)

if(SHAPCERT_TESTS)
  add_executable(enumerate_valuator ${PROJECT_SOURCE_DIR}/examples/valuators/enumerate.cpp)
  target_link_libraries(enumerate_valuator PRIVATE nlohmann_json::nlohmann_json)
  target_compile_options(enumerate_valuator PRIVATE -O0)
  set_target_properties(enumerate_valuator PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
