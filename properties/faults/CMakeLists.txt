# Configured by scripts/faults, in a scratch copy whose subjects have probes
# (docs/theory/reviewing.md).
add_executable(fault_driver main.cpp)
target_link_libraries(fault_driver PRIVATE shapcert::claims TBB::tbb)

# A faulted object stands in for exactly one member of an archive.
foreach(subject algorithms gadgets oracles)
  set_target_properties(shapcert_${subject} PROPERTIES UNITY_BUILD OFF)
  target_precompile_headers(shapcert_${subject} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/prelude.hpp)
endforeach()
