// Copies between GM and UB. GM offsets are 64-bit byte counts.
#ifndef UPSAMPLE_BILINEAR2D_TRANSFER_H
#define UPSAMPLE_BILINEAR2D_TRANSFER_H

#include "work.h"

namespace upsample::bilinear {

// A tensor in GM, seen as the rows of all its images.
template <Direction DIRECTION>
class GlobalRows : public Port<DIRECTION> {
public:
    using Port<DIRECTION>::Copy;
    using Port<DIRECTION>::CopyRun;

    __aicore__ inline GlobalRows(GM_ADDR address, const Tiling& t, int32_t height, int32_t width)
        : Port<DIRECTION>(address),
          elementBytes_(ElementBytes(t)),
          pixelBytes_(t.channels * elementBytes_),
          rowBytes_(pixelBytes_ * width),
          rows_(t.images * height)
    {
    }

    __aicore__ inline int64_t RowBytes() const { return rowBytes_; }

    // Whole rows, `runRows` to a burst.
    __aicore__ inline void CopyRows(const Bytes& ub, int32_t ubPitch, const Range& rows, int32_t runRows) const
    {
        const int32_t bytes = static_cast<int32_t>(runRows * rowBytes_);
        CopyRuns(ub, ubPitch, {rows.begin * rowBytes_, rows.end * rowBytes_}, bytes, bytes);
    }

    // The same stretch of every lane, where lanes start `laneBytes` apart.
    __aicore__ inline void CopyLanes(const Bytes& ub, int32_t lanePitch, int64_t at, int32_t bytes,
                                     int64_t laneBytes) const
    {
        CopyRuns(ub, lanePitch, {at, rows_ * rowBytes_}, bytes, laneBytes);
    }

    // A span of consecutive rows. With a slice, each pixel is padded to that many elements in UB.
    __aicore__ inline void CopySpan(const Bytes& ub, int32_t ubPitch, int64_t row, int32_t rows, const Span& span,
                                    int32_t slice) const
    {
        const int64_t at = row * rowBytes_ + (span.origin + span.x) * pixelBytes_ + span.channel * elementBytes_;
        if (slice != 0) {
            const Bursts pixels = {span.width, span.channels * elementBytes_, slice * elementBytes_, pixelBytes_};
            for (int32_t i = 0; i < rows; ++i) {
                Copy(ub[i * ubPitch], at + i * rowBytes_, pixels);
            }
            return;
        }
        const int32_t bytes = static_cast<int32_t>(span.width * pixelBytes_);
        if (bytes == rowBytes_ && bytes == ubPitch) {
            CopyRun(ub, at, rows * bytes);
        } else {
            Copy(ub, at, {rows, bytes, ubPitch, rowBytes_});
        }
    }

private:
    // As many runs as start within `gm`. The last stops short at its end.
    __aicore__ inline void CopyRuns(const Bytes& ub, int32_t ubPitch, const Range& gm, int32_t bytes,
                                    int64_t gmPitch) const
    {
        const int32_t whole = static_cast<int32_t>((gm.end - gm.begin - bytes + gmPitch) / gmPitch);
        if (whole > 0) {
            Copy(ub, gm.begin, {whole, bytes, ubPitch, gmPitch});
        }
        const int64_t rest = gm.begin + whole * gmPitch;
        if (rest < gm.end) {
            CopyRun(ub[whole * ubPitch], rest, static_cast<int32_t>(gm.end - rest));
        }
    }

    int32_t elementBytes_;
    int64_t pixelBytes_;
    int64_t rowBytes_;
    int64_t rows_;
};

using Input = GlobalRows<Direction::LOAD>;
using Output = GlobalRows<Direction::STORE>;

}  // namespace upsample::bilinear

#endif
