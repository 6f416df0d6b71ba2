# `cmake --install`, find_package(shapcert) and the Debian package.
include(CMakePackageConfigHelpers)

# Libraries outside the system's folders, such as conda's, must still be found once installed.
set_target_properties(shapcert PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS shapcert)
foreach(name base games data oracles algorithms gadgets solve valuation audit generators)
  install(TARGETS shapcert_${name} EXPORT shapcert)
endforeach()
install(CODE "
  set(SOURCE [[${PROJECT_SOURCE_DIR}]])
  set(DESTINATION [[${CMAKE_INSTALL_INCLUDEDIR}/shapcert]])
  cmake_path(ABSOLUTE_PATH DESTINATION BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
  include([[${PROJECT_SOURCE_DIR}/cmake/install_headers.cmake]])")

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/shapcert)
install(EXPORT shapcert NAMESPACE shapcert:: FILE shapcert-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(shapcert-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/shapcert-config.cmake cmake/find_libraries.cmake cmake/one_prefix.cmake
              ${PROJECT_BINARY_DIR}/shapcert-config-version.cmake DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES CHANGELOG.md CITATION.cff DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(SHAPCERT_TESTS AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME Install.TheManualsExamplesBuildAndRun
           COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
                   -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS}
                   "-DPREFIXES=${CMAKE_PREFIX_PATH}" -DBINDIR=${CMAKE_INSTALL_BINDIR}
                   -DDOCDIR=${CMAKE_INSTALL_DOCDIR} -P ${PROJECT_SOURCE_DIR}/cmake/test_install.cmake)
  set_tests_properties(Install.TheManualsExamplesBuildAndRun PROPERTIES TIMEOUT 600 COST 60)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The shapcert project")
set(CPACK_PACKAGE_DESCRIPTION "The shapcert program, with its C++ libraries and CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The program needs none of these. find_package(shapcert) needs all but RapidCheck.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS libgmp-dev libmpfr-dev libflint-dev libflint-arb-dev
       libuv1-dev libfmt-dev nlohmann-json3-dev robin-map-dev libhwy-dev libtbb-dev
       libutf8proc-dev zlib1g-dev librapidcheck-dev)
include(CPack)
