// Source coordinates along one axis, on the scalar unit and on the vector unit.
//
// The rule is pos = max(fma(dst + 0.5, step, -0.5), 0) in float32, or dst * step with aligned corners. Neither unit has
// an FMA that can be relied on, so both forms keep the product exact and round once. They agree bit for bit.
#ifndef UPSAMPLE_BILINEAR2D_AXIS_H
#define UPSAMPLE_BILINEAR2D_AXIS_H

#include "vector.h"

namespace upsample::bilinear {

struct Taps {
    int32_t lower;
    int32_t upper;
    float weight;  // of the upper tap
};

// An exact value, as a multiple of a grid and a rest of at most half of that. Two such values add up part by part with
// no rounding, so the only rounding is in adding the coarse sum to the fine one.
struct Split {
    float coarse;
    float fine;
};

class Axis {
public:
    __aicore__ inline Axis(int32_t in, int32_t out, int32_t mantissa, uint8_t shift, bool alignCorners)
        : last_(in - 1), reach_(in != out), mantissa_(mantissa), centred_(in != out && !alignCorners)
    {
        const int64_t halfPixel = static_cast<int64_t>(1) << shift;
        centre_ = centred_ ? 0.5f : 0.0f;
        bias_ = centred_ ? halfPixel : 0;
        unit_ = 0.5f / static_cast<float>(halfPixel);
        end_ = Smaller<int64_t>(in, INT64_MAX >> (shift + 1)) << (shift + 1);
    }

    __aicore__ inline int32_t Last() const { return last_; }

    // From the lower tap to the upper one. Both taps of an unchanged axis are the same pixel.
    __aicore__ inline int32_t Reach() const { return reach_; }

    // The product is an integer, and its conversion is the one rounding. Multiplying by a power of two is exact, so a
    // compiler that contracts it with the subtraction changes nothing.
    __aicore__ inline Taps At(int32_t dst) const
    {
        const int64_t product = Product(dst);
        const float pos = static_cast<float>(Smaller(product - Smaller(product, bias_), end_)) * unit_;
        const int32_t lower = static_cast<int32_t>(Smaller<int64_t>(static_cast<int64_t>(pos), last_));
        return {lower, Smaller(lower + reach_, last_), pos - static_cast<float>(lower)};
    }

    // Turns the output indices in `pos` into source positions. a, b and c are overwritten.
    __aicore__ inline void Positions(const Floats& pos, const Floats& a, const Floats& b, const Floats& c,
                                     int32_t count) const
    {
        if (!centred_) {
            AscendC::Muls(pos, pos, Step(mantissa_), count);
            Fence();
            return;
        }
        AscendC::Adds(pos, pos, 0.5f, count);
        Fence();
        ExactProduct(a, b, pos, c, count);
        AscendC::Adds(pos, a, -0.5f, count);
        Fence();
        if (last_ >= NO_HALVES - 1) {
            // Subtracting a half may have rounded: add what was lost to the product's error.
            AscendC::Sub(a, a, pos, count);
            Fence();
            AscendC::Adds(a, a, -0.5f, count);
            Fence();
            AscendC::Add(b, b, a, count);
            Fence();
        }
        AscendC::Add(pos, pos, b, count);
        Fence();
        AscendC::Maxs(pos, pos, 0.0f, count);
        Fence();
    }

    // The position before it is rounded or clamped. Sums stay exact for outputs below 2^23 and steps below 2^23.
    __aicore__ inline Split SplitPosition(int32_t dst) const
    {
        const int64_t exact = Product(dst) - bias_;
        const int64_t coarse = (exact + GRID / 2) & -GRID;
        return {static_cast<float>(coarse) * unit_, static_cast<float>(exact - coarse) * unit_};
    }

    // The distances that `steps` steps cover, each below 2^12 so that its products are exact. temp is overwritten.
    __aicore__ inline void SplitDistances(const Floats& coarse, const Floats& fine, const Floats& steps,
                                          const Floats& temp, int32_t count) const
    {
        const float grid = static_cast<float>(GRID) * unit_;
        AscendC::Duplicate(coarse, 0.0f, count);
        AscendC::Duplicate(fine, 0.0f, count);
        Fence();
        const int32_t halves[] = {TopHalf(), mantissa_ - TopHalf()};
        for (const int32_t part : halves) {
            AscendC::Axpy(fine, steps, Step(part), count);
            Fence();
            AscendC::Muls(temp, fine, 1.0f / grid, count);
            Fence();
            AscendC::Cast(temp, temp, AscendC::RoundMode::CAST_RINT, count);
            Fence();
            AscendC::Axpy(coarse, temp, grid, count);
            AscendC::Axpy(fine, temp, -grid, count);
            Fence();
        }
    }

private:
    static constexpr float EIGHTHS = 8.0f;
    static constexpr int64_t GRID = 1 << 26;       // in units, of which a position is a multiple of 4
    static constexpr int32_t NO_HALVES = 1 << 23;  // from here on float32 holds whole numbers only
    static constexpr int32_t SPLIT = 1 << 12;      // cuts a 24-bit mantissa in two

    __aicore__ inline int64_t Product(int32_t dst) const
    {
        const int64_t eighths = static_cast<int32_t>((static_cast<float>(dst) + centre_) * EIGHTHS);
        return eighths * mantissa_;
    }

    __aicore__ inline int32_t TopHalf() const { return (mantissa_ + SPLIT / 2) / SPLIT * SPLIT; }

    __aicore__ inline float Step(int32_t mantissa) const { return static_cast<float>(mantissa) * (unit_ * EIGHTHS); }

    // Dekker's product: rounded + error = x * step exactly. Every partial product is exact, so it does not matter
    // whether Axpy rounds once or twice. x and high are overwritten.
    __aicore__ inline void ExactProduct(const Floats& rounded, const Floats& error, const Floats& x, const Floats& high,
                                        int32_t count) const
    {
        const float stepHigh = Step(TopHalf());
        const float stepLow = Step(mantissa_ - TopHalf());
        AscendC::Muls(rounded, x, Step(mantissa_), count);
        AscendC::Muls(high, x, static_cast<float>(SPLIT + 1), count);
        Fence();
        AscendC::Sub(error, high, x, count);
        Fence();
        AscendC::Sub(high, high, error, count);
        Fence();
        AscendC::Sub(x, x, high, count);
        AscendC::Muls(error, rounded, -1.0f, count);
        Fence();
        AscendC::Axpy(error, high, stepHigh, count);
        Fence();
        AscendC::Axpy(error, high, stepLow, count);
        Fence();
        AscendC::Axpy(error, x, stepHigh, count);
        Fence();
        AscendC::Axpy(error, x, stepLow, count);
        Fence();
    }

    int32_t last_;
    int32_t reach_;
    int32_t mantissa_;
    bool centred_;
    float centre_;
    int64_t bias_;
    int64_t end_;  // one pixel past the last, in units. From there on the upper tap has all the weight
    float unit_;
};

__aicore__ inline Axis AxisH(const Tiling& t) { return {t.inH, t.outH, t.mantissaH, t.shiftH, t.alignCorners != 0}; }

__aicore__ inline Axis AxisW(const Tiling& t) { return {t.inW, t.outW, t.mantissaW, t.shiftW, t.alignCorners != 0}; }

}  // namespace upsample::bilinear

#endif
