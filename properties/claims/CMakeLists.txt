shapcert_library(claims PUBLIC shapcert::checker shapcert::solve PRIVATE shapcert::valuation
                 hwy::hwy)

foreach(name verified-values verified-enclosures gadget-vectors)
  set(path ${PROJECT_SOURCE_DIR}/proofs/${name}.jsonl)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  # In pieces, since a compiler need not take a literal of more than 65,536 characters.
  file(READ ${path} lines)
  string(LENGTH "${lines}" length)
  set(pieces "")
  foreach(start RANGE 0 ${length} 60000)
    string(SUBSTRING "${lines}" ${start} 60000 piece)
    string(APPEND pieces "R\"lines(${piece})lines\",\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "@pieces@" @ONLY)
endforeach()
target_include_directories(shapcert_claims PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

shapcert_tests(claims)
