shapcert_library(valuation PUBLIC shapcert::algorithms shapcert::tables PRIVATE TBB::tbb)
shapcert_tests(valuation shapcert::reference TBB::tbb)
