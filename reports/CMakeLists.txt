# Of properties/ it uses only records that are whole in their headers. The Python module links this
# library, and RapidCheck's archive cannot enter a shared object.
shapcert_library(reports PUBLIC shapcert::audit shapcert::valuation
                 PRIVATE pugixml::pugixml)
target_include_directories(shapcert_reports SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/third_party)

# The pages are compiled in, so that the program needs no files beside it.
file(GLOB templates CONFIGURE_DEPENDS */*.html */*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
set(entries "")
foreach(template IN LISTS templates)
  file(READ ${template} text)
  cmake_path(GET template FILENAME name)
  string(APPEND entries "{\"${name}\", R\"template(${text})template\"},\n")
endforeach()
file(CONFIGURE OUTPUT templates.inc CONTENT "@entries@" @ONLY)
target_include_directories(shapcert_reports PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

shapcert_tests(reports pugixml::pugixml)
