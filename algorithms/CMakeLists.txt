shapcert_library(algorithms PUBLIC shapcert::games shapcert_deps::arb PRIVATE tsl::robin_map hwy::hwy
                 TBB::tbb)
# Highway includes this file once for each SIMD target.
set_source_files_properties(exp_sum/kernel/kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
shapcert_tests(algorithms)
