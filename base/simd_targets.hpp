#pragma once

// Included before Highway, by each file that it compiles once for every SIMD target. Sizeless
// vectors cannot form arrays. The targets above AVX3, whose bits are the lower ones, add nothing
// that we use, and SSSE3 is too rare to pay for its compilation.
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | (HWY_AVX3 - 1) | HWY_SSSE3)
