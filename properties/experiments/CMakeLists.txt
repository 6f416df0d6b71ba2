shapcert_library(experiments PUBLIC shapcert::valuation PRIVATE shapcert_deps::boost)
shapcert_tests(experiments)
# Boost's long doubles abort the program at its start under Valgrind, which cuts them to 64 bits.
target_compile_definitions(shapcert_experiments PRIVATE BOOST_MATH_PROMOTE_DOUBLE_POLICY=false)
