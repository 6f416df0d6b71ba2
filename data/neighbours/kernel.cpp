#include "data/neighbours/kernel.hpp"

#include <cmath>
#include <limits>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {
namespace {

constexpr double least_normal = std::numeric_limits<double>::min();
constexpr double largest_double = std::numeric_limits<double>::max();

const std::vector<std::string_view>& kernel_names() {
  static const std::vector<std::string_view> names{"gaussian", "inverse-distance", "uniform"};
  return names;
}

void check_parameter(const Kernel& kernel, std::string_view option, std::optional<double> value,
                     Kernel::Name owner, double least) {
  if (!value) return;
  if (kernel.name != owner) {
    throw InputError(fmt::format("{} belongs to {}", option, mention("kernel", name_of(owner))));
  }
  if (!(*value >= least && *value <= largest_double)) {
    throw InputError(fmt::format("{} must be {}, and within the range of a double", option,
                                 least > 0 ? "positive" : "at least 0"));
  }
}

}  // namespace

Kernel Kernel::fitted(double median_distance) const {
  check_parameter(*this, mention("bandwidth"), bandwidth, Name::gaussian, least_normal);
  check_parameter(*this, mention("offset"), offset, Name::inverse_distance, 0);
  check_parameter(*this, mention("cap"), cap, Name::inverse_distance, least_normal);
  if (!(floor >= 1e-300 && floor <= 1)) {
    throw InputError(mention("weight-floor") + " must be between 1e-300 and 1");
  }
  Kernel kernel = *this;
  if (name == Name::gaussian && !bandwidth) {
    kernel.bandwidth = median_distance * median_distance;
    if (!std::isnormal(*kernel.bandwidth)) {
      throw InputError(fmt::format(
          "the square of the median distance, {}, is outside the range of a double; rescale the "
          "features, or set {}",
          median_distance, mention("bandwidth")));
    }
  }
  if (name == Name::inverse_distance && !offset) kernel.offset = median_distance / 100;
  return kernel;
}

Kernel::Name parse_kernel(std::string_view name) {
  return static_cast<Kernel::Name>(choose(name, kernel_names()));
}

std::string_view name_of(Kernel::Name name) { return kernel_names()[static_cast<int>(name)]; }

}  // namespace shapcert::tables
