#pragma once

// Numbers in MPFR. Slow to compile, so other headers do not include this one.

#include <string>
#include <string_view>

#include <mpreal.h>

#include "core/fractal/view/view.hpp"
#include "core/fractal/view/wide.hpp"

namespace mandelscope {

struct View::Exact {
    std::string reText;
    std::string imText;
    std::string spanText;
    mpfr::mpreal re;
    mpfr::mpreal im;
    Wide span;
};

/// Enough bits to place a point far more finely than any pixel of a view of this span.
mpfr_prec_t bitsFor(double log2Span);

/// Reads text such as "-1.25e-30", in any locale. Throws InputError, calling the value `what`.
mpfr::mpreal parseDecimal(std::string_view text, mpfr_prec_t bits, std::string_view what);

/// To at most this many significant digits, with an exponent where that is shorter to read.
std::string formatSignificant(const mpfr::mpreal& value, std::size_t digits);

/// To as many decimals as a view of this span can tell apart, with some to spare.
std::string formatCoordinate(const mpfr::mpreal& value, double log2Span);

Wide widen(const mpfr::mpreal& x, const mpfr::mpreal& y);

/// value 2^exponent
mpfr::mpreal exactly(double value, long exponent);

/// z -> z^2 + c in full precision, without allocating.
class ExactOrbit {
public:
    /// Starts at z = 0.
    ExactOrbit(const mpfr::mpreal& re, const mpfr::mpreal& im, mpfr_prec_t bits);

    /// Returns the new z, rounded.
    Wide step();

private:
    mpfr::mpreal cx_, cy_, x_, y_, sum_, difference_;
};

}  // namespace mandelscope
