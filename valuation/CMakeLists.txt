shapcert_library(valuation PUBLIC shapcert::solve shapcert::data PRIVATE TBB::tbb)
shapcert_tests(valuation TBB::tbb)
