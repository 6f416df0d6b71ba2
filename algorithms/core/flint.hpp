#pragma once

// FLINT 3 declares its GMP conversions only if GMP came first.
#include <gmpxx.h>

#include <flint/flint.h>
#include <flint/fmpq.h>
#include <flint/fmpz.h>
#if __FLINT_RELEASE >= 30000
#include <flint/arb.h>
#else
#include <arb.h>
#endif

#include <utility>

#include "base/number.hpp"

/// Owners for FLINT's and Arb's C handles. Each converts to the pointer that the C functions take.
namespace shapcert::flint {

template <class Raw, void (*initialise)(Raw*), void (*clear)(Raw*)>
class Handle {
 public:
  Handle() { initialise(&raw_); }
  ~Handle() { clear(&raw_); }
  Handle(Handle&& other) noexcept : Handle() { std::swap(raw_, other.raw_); }
  Handle& operator=(Handle&& other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  operator Raw*() { return &raw_; }
  operator const Raw*() const { return &raw_; }

 private:
  Raw raw_;
};

// FLINT's own functions are static inline, so they cannot name a type shared between files.
void initialise(fmpq* x);
void initialise(arf_struct* x);
void initialise(arb_struct* x);
void clear(fmpq* x);
void clear(arf_struct* x);
void clear(arb_struct* x);

using Fraction = Handle<fmpq, initialise, clear>;
using Float = Handle<arf_struct, initialise, clear>;
using Ball = Handle<arb_struct, initialise, clear>;

Rational rational(const fmpq* x);

Ball ball(const Rational& x, long precision);
/// Exact bounds on every number in a finite ball.
Rational upper_bound(const Ball& x);
Rational lower_bound(const Ball& x);
/// The midpoint, rounded to the nearest double.
double nearest_double(const Ball& x);

/// Has FLINT free this thread's caches when the thread ends.
void clean_up_at_thread_exit();

}  // namespace shapcert::flint
