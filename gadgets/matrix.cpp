#include "gadgets/matrix.hpp"

#include "algorithms/core/flint.hpp"

#include <flint/fmpq_mat.h>

#include <set>
#include <stdexcept>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "gadgets/subset_sum.hpp"

namespace shapcert::gadgets {
namespace {

class FlintMatrix {
 public:
  explicit FlintMatrix(const Matrix& rows)
      : height_(static_cast<long>(rows.size())), width_(static_cast<long>(rows.at(0).size())) {
    flint::clean_up_at_thread_exit();
    fmpq_mat_init(&raw_, height_, width_);
    for (long j = 0; j < height_; ++j) {
      for (long s = 0; s < width_; ++s) {
        fmpq_set_mpq(fmpq_mat_entry(&raw_, j, s), rows[j][s].get_mpq_t());
      }
    }
  }
  ~FlintMatrix() { fmpq_mat_clear(&raw_); }
  FlintMatrix(const FlintMatrix&) = delete;
  FlintMatrix& operator=(const FlintMatrix&) = delete;

  operator fmpq_mat_struct*() { return &raw_; }

  [[nodiscard]] Matrix rows() const {
    Matrix result(height_);
    for (long j = 0; j < height_; ++j) {
      for (long s = 0; s < width_; ++s) {
        result[j].push_back(flint::rational(fmpq_mat_entry(&raw_, j, s)));
      }
    }
    return result;
  }

 private:
  long height_;
  long width_;
  fmpq_mat_struct raw_{};
};

Matrix left_divide(const Matrix& square, const Matrix& right) {
  FlintMatrix result(right);
  if (fmpq_mat_solve(result, FlintMatrix(square), FlintMatrix(right)) == 0) {
    throw std::domain_error("the matrix is singular");
  }
  return result.rows();
}

}  // namespace

void validate_dummies(const Dummies& dummies) {
  if (dummies.empty()) throw InputError("dummies: there must be at least one count");
  if (dummies.size() > most_items + 2) {
    throw LimitError(fmt::format("dummies: {} counts are past the limit of {}; use fewer",
                                 dummies.size(), most_items + 2));
  }
  std::set<std::size_t> seen;
  for (const auto count : dummies) {
    if (count > most_dummies) {
      throw LimitError(fmt::format("dummies: {} is past the limit of {}; use smaller counts", count,
                                   most_dummies));
    }
    if (!seen.insert(count).second) {
      throw InputError(fmt::format("dummies: {} is repeated, and the counts must differ", count));
    }
  }
}

Matrix coefficient_matrix(const Dummies& dummies) {
  const std::size_t n = dummies.size() - 1;
  Matrix rows;
  for (const auto m : dummies) {
    Values& row = rows.emplace_back();
    for (std::size_t s = 0; s <= n; ++s) row.emplace_back(factorial(s) * factorial(n + m - s));
  }
  return rows;
}

Rational cauchy_determinant(const Dummies& dummies) {
  const std::size_t n = dummies.size() - 1;
  Integer above = n * (n + 1) / 2 % 2 == 0 ? 1 : -1;
  Integer below = 1;
  for (std::size_t j = 0; j <= n; ++j) {
    above *= factorial(n + dummies[j] + 1);
    for (std::size_t i = 0; i < j; ++i) above *= (Integer(dummies[j]) - dummies[i]) * (j - i);
    for (std::size_t r = 0; r <= n; ++r) below *= dummies[j] + r + 1;
  }
  return fraction(above, below);
}

Rational determinant(const Matrix& square) {
  flint::Fraction result;
  fmpq_mat_det(result, FlintMatrix(square));
  return flint::rational(result);
}

Matrix inverse(const Matrix& square) {
  Matrix identity(square.size(), Values(square.size()));
  for (std::size_t j = 0; j < square.size(); ++j) identity[j][j] = 1;
  return left_divide(square, identity);
}

Values solve_linear(const Matrix& square, const Values& right) {
  Matrix column;
  for (const auto& entry : right) column.push_back({entry});
  Values solution;
  for (const auto& row : left_divide(square, column)) solution.push_back(row[0]);
  return solution;
}

}  // namespace shapcert::gadgets
