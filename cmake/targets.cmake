# The sources in and below the current folder as the library shapcert::<name>. The arguments that
# follow go to target_link_libraries.
function(shapcert_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "^main\\.cpp$|(^|/)tests/")
  add_library(shapcert_${name} STATIC ${sources})
  add_library(shapcert::${name} ALIAS shapcert_${name})
  set_target_properties(shapcert_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(shapcert_${name} PUBLIC cxx_std_20)
  target_include_directories(shapcert_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/shapcert>)
  target_link_libraries(shapcert_${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY SHAPCERT_LIBRARIES shapcert_${name})
endfunction()

# For libraries that spend their time in others. Where the rest is fully optimised, these compile in
# about half the time: at -O1, and in larger unity files.
function(shapcert_compile_quickly)
  list(TRANSFORM ARGN PREPEND shapcert_ OUTPUT_VARIABLE targets)
  set_target_properties(${targets} PROPERTIES UNITY_BUILD_BATCH_SIZE 40)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
    set_property(TARGET ${targets} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# The tests/*.cpp of the current folder and its subfolders as the program <name>_tests, linked with
# the arguments.
function(shapcert_tests name)
  file(GLOB sources CONFIGURE_DEPENDS tests/*.cpp */tests/*.cpp)
  if(NOT SHAPCERT_TESTS OR NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE shapcert::${name} GTest::gtest_main ${ARGN})
  target_compile_definitions(${name}_tests PRIVATE SHAPCERT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${name}_tests PRIVATE -O0)
  set(seconds 600)
  if(CMAKE_CROSSCOMPILING_EMULATOR)
    set(seconds 6000)
  endif()
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT ${seconds} ENVIRONMENT RC_PARAMS=seed=1)
endfunction()
