// Copies between GM and UB. GM offsets are 64-bit byte counts.
#ifndef UPSAMPLE_BILINEAR2D_TRANSFER_H
#define UPSAMPLE_BILINEAR2D_TRANSFER_H

#include "upsample_bilinear2d_work.h"

namespace bilinear2d {

enum class Direction { kLoad, kStore };

// Equal, evenly spaced runs of bytes. Those of a load may overlap in GM.
struct Bursts {
    int32_t count;
    int32_t bytes;
    int32_t ubPitch;
    int64_t gmPitch;
};

// A tensor in GM, seen as the rows of all its images.
template <Direction direction>
class GlobalRows {
public:
    __aicore__ inline GlobalRows(GM_ADDR address, const Tiling& t, int32_t height, int32_t width)
        : elementBytes_(ElementBytes(t)),
          pixelBytes_(t.channels * elementBytes_),
          rowBytes_(pixelBytes_ * width),
          rows_(t.images * height)
    {
        gm_.SetGlobalBuffer((__gm__ uint8_t*)address);
    }

    __aicore__ inline int64_t RowBytes() const { return rowBytes_; }

    __aicore__ inline void Copy(const Bytes& ub, int64_t at, const Bursts& bursts) const
    {
        constexpr int64_t kMaxGap = 0xFFFFFFFF;
        const int64_t gmGap = bursts.gmPitch - bursts.bytes;
        if (gmGap >= 0 && gmGap <= kMaxGap) {
            const int32_t ubGap = (bursts.ubPitch - bursts.bytes) / kBlockBytes;
            Issue(ub, at, bursts.count, bursts.bytes, ubGap, gmGap);
            return;
        }
        for (int32_t i = 0; i < bursts.count; ++i) {
            CopyRun(ub[i * bursts.ubPitch], at + i * bursts.gmPitch, bursts.bytes);
        }
    }

    __aicore__ inline void CopyRun(const Bytes& ub, int64_t at, int32_t bytes) const { Issue(ub, at, 1, bytes, 0, 0); }

    // Up to `runs` runs of `runRows` whole rows, `gmRows` rows apart. They stop short at row `end`.
    __aicore__ inline void CopyRuns(const Bytes& ub, int32_t ubPitch, Range rows, int32_t runRows, int64_t gmRows) const
    {
        const int32_t whole = static_cast<int32_t>((rows.end - rows.begin - runRows + gmRows) / gmRows);
        if (whole > 0) {
            Copy(ub, rows.begin * rowBytes_,
                 {whole, static_cast<int32_t>(runRows * rowBytes_), ubPitch, gmRows * rowBytes_});
        }
        const int64_t rest = rows.begin + whole * gmRows;
        if (rest < rows.end) {
            CopyRun(ub[whole * ubPitch], rest * rowBytes_, static_cast<int32_t>((rows.end - rest) * rowBytes_));
        }
    }

    // The same whole rows of every lane, where lanes start `laneRows` rows apart.
    __aicore__ inline void CopyLanes(const Bytes& ub, int32_t lanePitch, int64_t row, int32_t rows,
                                     int64_t laneRows) const
    {
        CopyRuns(ub, lanePitch, {row, rows_}, rows, laneRows);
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
    __aicore__ inline void Issue(const Bytes& ub, int64_t at, int32_t count, int32_t bytes, int32_t ubGap,
                                 int64_t gmGap) const
    {
        const uint16_t bursts = static_cast<uint16_t>(count);
        if constexpr (direction == Direction::kLoad) {
            const AscendC::DataCopyExtParams params(bursts, bytes, static_cast<uint32_t>(gmGap), ubGap, 0);
            AscendC::DataCopyPad(ub, gm_[at], params, AscendC::DataCopyPadExtParams<uint8_t>(false, 0, 0, 0));
        } else {
            const AscendC::DataCopyExtParams params(bursts, bytes, ubGap, static_cast<uint32_t>(gmGap), 0);
            AscendC::DataCopyPad(gm_[at], ub, params);
        }
    }

    AscendC::GlobalTensor<uint8_t> gm_;
    int32_t elementBytes_;
    int64_t pixelBytes_;
    int64_t rowBytes_;
    int64_t rows_;
};

using Input = GlobalRows<Direction::kLoad>;
using Output = GlobalRows<Direction::kStore>;

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_TRANSFER_H
