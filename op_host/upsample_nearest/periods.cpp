#include "periods.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "../../op_kernel/upsample_nearest/index.h"

namespace upsample::nearest {
namespace {

// Checking a longer axis position by position would cost the host more than the kernel can gain.
constexpr int32_t MAX_SCANNED_AXIS = 1 << 13;

// Whether float32 provably gives the indices of exact arithmetic, for a ratio in / out in lowest terms.
bool RoundsHarmlessly(const NearestAxis& axis, int32_t in, int32_t out)
{
    constexpr int PRECISION = std::numeric_limits<float>::digits;
    const bool centred = axis.shift != 0.0f;
    if (centred && axis.out > 1 << (PRECISION - 1)) {
        return false;  // position + 0.5 is itself rounded
    }
    // True coordinates are whole numbers, or at least `clearance` from one. With an odd numerator no centre is whole.
    const bool neverWhole = centred && in % 2 == 1;
    const double clearance = (neverWhole ? 0.5 : 1.0) / out;
    const double stepError = (static_cast<double>(axis.step) * out - in) / in;
    const double productError = std::ldexp(1.0, std::ilogb(axis.in - 0.5) - PRECISION);
    // A product just under a whole number must round back up to it.
    const bool keepsWholeNumbers = neverWhole || stepError > -std::ldexp(1.0, -PRECISION - 1);
    return keepsWholeNumbers && std::fabs(stepError) * axis.in + productError < clearance;
}

bool Repeats(const NearestAxis& axis, int32_t in, int32_t out)
{
    for (int32_t position = out; position < axis.out; ++position) {
        if (SourceIndex(axis, position) != SourceIndex(axis, position - out) + in) {
            return false;
        }
    }
    return true;
}

// A short axis whose repetition gives the same indices, or the axis itself. The sizes alone do not settle that: the
// formula rounds, and a given scale need not be their ratio.
NearestAxis Period(const NearestAxis& axis)
{
    const int32_t periods = std::gcd(axis.in, axis.out);
    const int32_t in = axis.in / periods;
    const int32_t out = axis.out / periods;
    const bool repeats = RoundsHarmlessly(axis, in, out) || (axis.out <= MAX_SCANNED_AXIS && Repeats(axis, in, out));
    return repeats ? NearestAxis{in, out, axis.step, axis.shift} : axis;
}

}  // namespace

Reduced Reduce(const Problem& problem)
{
    const NearestAxis periodH = Period(problem.h);
    const NearestAxis periodW = Period(problem.w);
    if (!IsPoint(periodW)) {
        return {problem.planes * (problem.h.out / periodH.out), periodH, problem.w, periodW, problem.pixelBytes};
    }
    if (!IsPoint(periodH)) {
        return {problem.planes, POINT, problem.h, periodH, problem.pixelBytes * problem.w.in};
    }
    return {1, POINT, POINT, POINT, problem.planes * problem.h.in * problem.w.in * problem.pixelBytes};
}

}  // namespace upsample::nearest
