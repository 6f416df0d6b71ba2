#pragma once

#include "properties/checker/provenance.hpp"

namespace shapcert::cli {

const char* version();
const char* commit();
/// Of proofs/ as it was when the program was built.
const char* proof_digest();

checker::Provenance this_build();

}  // namespace shapcert::cli
