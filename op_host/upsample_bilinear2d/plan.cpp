// Makes one plan for each strategy that suits the problem, by the rules in cuts.h. The lowest estimate wins.
#include "plan.h"

#include "cuts.h"
#include "work.h"

namespace upsample::bilinear {
namespace {

constexpr int64_t MAX_BAND_ROWS = 4096;           // keeps the products in the kernel's SplitDistances exact
constexpr int64_t LONG_BURST_BYTES = 2048;        // its ends cost less than joining rows would
constexpr double LONG_VISIT_BYTES = 1 << 20;      // of one strip; its tables and its first chunk are then under 5%
constexpr double SHORT_SHARE_BYTES = 128 * 1024;  // of a core; the launch is then a good part of the time
constexpr int64_t COPY_BYTES_PER_CORE = 16 * 1024;
// Beyond these steps every position is past the last pixel, or before the first.
constexpr float MAX_STEP = 33554432.0f;  // 2^25
constexpr float MIN_STEP = 0.5f / MAX_STEP;

void EncodeStep(float step, int32_t& mantissa, uint8_t& shift)
{
    constexpr int MANTISSA_BITS = 24;
    int exponent = 0;
    mantissa = static_cast<int32_t>(std::ldexp(std::frexp(step, &exponent), MANTISSA_BITS));
    shift = static_cast<uint8_t>(MANTISSA_BITS + 2 - exponent);
}

Tiling Describe(const Problem& p)
{
    Tiling data{};
    data.images = data.laneImages = p.images;
    data.channels = p.channels;
    data.inH = static_cast<int32_t>(p.h.in);
    data.inW = static_cast<int32_t>(p.w.in);
    data.outH = static_cast<int32_t>(p.h.out);
    data.outW = static_cast<int32_t>(p.w.out);
    EncodeStep(p.h.step, data.mantissaH, data.shiftH);
    EncodeStep(p.w.step, data.mantissaW, data.shiftW);
    data.alignCorners = p.alignCorners;
    data.dtype = p.dtype;
    return data;
}

// Also serves an empty batch, as a copy of no bytes.
std::optional<Plan> PlanCopy(const Problem& p, const Platform& platform)
{
    Plan plan = {BILINEAR2D_KEY_COPY, 0, Describe(p)};
    const int64_t bytes = p.images * p.h.in * p.w.in * PixelBytes(plan.data);
    plan.blocks = std::clamp<int64_t>(bytes / COPY_BYTES_PER_CORE, 1, platform.cores);
    Layout ub{};
    ub.Pad(CHUNKS, QUEUE_BUFFERS * 2 * TILE_BYTES, platform.ubBytes);
    ub.WriteEnds(plan.data.ubEnds);
    return ub.Total() > 0 && platform.Allows(plan.key) ? std::optional(plan) : std::nullopt;
}

struct Best {
    double score = HUGE_VAL;
    std::optional<Plan> plan;
};

class Planner {
public:
    Planner(const Problem& problem, const Platform& platform, Best& best)
        : p_(problem), platform_(platform), best_(best), plain_(Describe(problem)), pixelBytes_(PixelBytes(plain_))
    {
        // Loading only each output row's pair of rows pays once it skips more than its separate bursts waste.
        const int64_t rowBytes = p_.w.in * pixelBytes_;
        const double ratio = Real(p_.h.in) / Real(p_.h.out);
        plain_.rowPairs = ratio > 2 && Work::Paid(2 * rowBytes, rowBytes) < ratio * Real(rowBytes);
        cores_ = platform.CoresFor(MovedBytes(p_, plain_));
    }

    void OfferAll()
    {
        const bool wholeBlocks = pixelBytes_ % BLOCK_BYTES == 0;
        const int64_t sliceBytes =
            std::clamp<int64_t>(platform_.ubBytes / 128 / BLOCK_BYTES * BLOCK_BYTES, BLOCK_BYTES, LINE_BYTES);
        // Wide pixels are cut into slices of whole lines, and ragged ones padded to whole blocks.
        if (pixelBytes_ > 2 * sliceBytes) {
            Offer(BILINEAR2D_KEY_BLOCKS,
                  [&](Tiling& t) { t.slice = static_cast<uint16_t>(sliceBytes / ElementBytes(t)); });
        }
        if (p_.channels > MAX_COLUMNS) {
            return;
        }
        if (wholeBlocks) {
            Offer(BILINEAR2D_KEY_BLOCKS);
        } else if (pixelBytes_ > BLOCK_BYTES) {
            Offer(BILINEAR2D_KEY_BLOCKS, [&](Tiling& t) { t.slice = RoundUp(p_.channels, Lanes(t)); });
        }
        for (const uint32_t key : {BILINEAR2D_KEY_GATHER, BILINEAR2D_KEY_ROW_LANES}) {
            if (!wholeBlocks || !platform_.forcedKey.empty()) {
                Offer(key);
            }
            if (p_.w.out * pixelBytes_ % BLOCK_BYTES != 0 && p_.w.out * pixelBytes_ < LONG_BURST_BYTES) {
                Offer(key, [](Tiling& t) { t.packed = 1; });
            }
            if (p_.h.in == p_.h.out && TapPeriod(p_.w) != 0) {
                Offer(key, [](Tiling& t) { t.foldStep = 1; });  // the cut gives it its value
            }
        }
        if (p_.h.in >= std::max<int64_t>(p_.h.out, 2) && p_.w.in < p_.w.out) {
            Offer(BILINEAR2D_KEY_HEIGHT_FIRST, [](Tiling& t) { t.rowPairs = 1; });
        }
        OfferImageLanes();
        OfferBands();
    }

    // The narrowest images take several groups of lanes, so that a row is worth an instruction. So does float32,
    // whose eight lanes would make a small tile.
    void OfferImageLanes()
    {
        const int64_t columns = p_.w.out * p_.channels;
        int64_t lanes = Lanes(plain_);
        while (lanes < p_.images && lanes * columns < (lanes < TRANSPOSE_SIDE ? 4 * SHORT_ROW : SHORT_ROW * 3 / 4)) {
            lanes *= 2;
        }
        if (p_.images == 1 || lanes * columns > MAX_COLUMNS) {
            return;
        }
        Offer(BILINEAR2D_KEY_IMAGE_LANES, [&](Tiling& t) {
            t.laneGroups = static_cast<uint16_t>(lanes / Lanes(t));
            t.laneImages = DivideUp(p_.images, lanes);
            // Bursts are aligned if all lanes start so. A few more images to a lane may be needed, and a few more rows.
            t.burstGrain = 1;
            const int64_t coreBytes = OutputRows(t) * p_.w.out * pixelBytes_ / cores_;
            for (const int64_t bytes : {LINE_BYTES, BLOCK_BYTES}) {
                const int64_t images = RoundUp(t.laneImages, ItemsFilling(bytes, p_.h.out * p_.w.out * pixelBytes_));
                if (images <= t.laneImages + t.laneImages / 16 && 16 * bytes <= coreBytes) {
                    t.laneImages = images;
                    t.burstGrain = static_cast<uint16_t>(bytes / ElementBytes(t));
                    return;
                }
            }
        });
    }

    // A core's rows go into equal tiles. Beyond these limits the kernel's split positions are no longer exact.
    void OfferBands()
    {
        const int64_t columns = std::max(p_.w.in, p_.w.out) * p_.channels;
        if (p_.h.in == p_.h.out || p_.h.out < REPEAT_FLOATS || p_.h.out > MAX_AXIS / 2 || p_.h.step >= MAX_AXIS / 2 ||
            columns > MAX_BAND_COLUMNS) {
            return;
        }
        Plan plan = {BILINEAR2D_KEY_BANDS, 0, Describe(p_)};
        const int64_t share = std::min(DivideUp(p_.images * p_.h.out, cores_), p_.h.out);
        for (int64_t most = std::min(CHUNK_FLOATS / columns, MAX_BAND_ROWS); most >= REPEAT_FLOATS;
             most = most * 3 / 4) {
            plan.data.tileRows = RoundUp(DivideUp(share, DivideUp(share, most)), REPEAT_FLOATS);
            if (LayOutBands(p_, platform_.ubBytes, plan.data)) {
                const int64_t tiles = p_.images * DivideUp(p_.h.out, plan.data.tileRows);
                plan.blocks = DivideUp(tiles, DivideUp(tiles, cores_));
                return Keep(plan, ScoreBands(p_, plan));
            }
        }
    }

private:
    void Offer(uint32_t key)
    {
        Offer(key, [](Tiling&) {});
    }

    // Starts from the sizes that suit a full UB, and shrinks them until they fit.
    template <typename Variant>
    void Offer(uint32_t key, const Variant& vary)
    {
        Plan start = {key, 0, plain_};
        vary(start.data);
        const bool isLastResort = key == BILINEAR2D_KEY_GATHER || key == BILINEAR2D_KEY_BLOCKS;
        const double least = isLastResort ? 1e-4 : Real(platform_.ubBytes) / Platform::MAX_UB_BYTES / 4;
        for (double scale = 1; scale > least && platform_.Allows(key); scale *= 0.85) {
            Plan plan = start;
            if (!Cutter{p_, key, cores_, scale, plan.data}.Cut()) {
                return;
            }
            if (LayOut(p_, key, platform_.ubBytes, plan.data)) {
                return ShareOut(plan);
            }
        }
    }

    // A core's output stays contiguous unless starting every strip would cost it a good part of its time.
    void ShareOut(Plan& plan)
    {
        Tiling& t = plan.data;
        const double coreBytes = MovedBytes(p_, t) / Real(cores_);
        t.splitStrips = StripCount(t) > 1 && coreBytes < Real(StripCount(t)) * LONG_VISIT_BYTES;
        const int64_t items = OutputRows(t) * (t.splitStrips || Folded(t) ? StripCount(t) : 1);
        plan.blocks = std::min(items, cores_);
        Keep(plan, ScoreStrips(p_, plan, items));
        if (coreBytes < SHORT_SHARE_BYTES) {
            // A third fewer cores still fill the memory's bandwidth, and launch sooner.
            plan.blocks = std::min(items, DivideUp(2 * cores_, 3));
            Keep(plan, ScoreStrips(p_, plan, items));
        }
    }

    void Keep(const Plan& plan, double score)
    {
        if (platform_.Allows(plan.key) && score < best_.score) {
            best_ = {score, plan};
        }
    }

    const Problem& p_;
    const Platform& platform_;
    Best& best_;
    Tiling plain_;  // with no strips, chunks or tiles yet
    int64_t pixelBytes_;
    int64_t cores_;
};

}  // namespace

Extent MakeExtent(int64_t in, int64_t out, float givenStep, bool alignCorners)
{
    if (in == out) {
        return {in, out, 1.0f};
    }
    if (alignCorners) {
        return {in, out, out > 1 ? static_cast<float>(in - 1) / static_cast<float>(out - 1) : 0.0f};
    }
    const float step = givenStep > 0 ? givenStep : static_cast<float>(in) / static_cast<float>(out);
    return {in, out, std::min(std::max(step, MIN_STEP), MAX_STEP)};
}

std::optional<Plan> MakePlan(const Problem& problem, const Platform& platform)
{
    if (platform.cores < 1) {
        return std::nullopt;
    }
    if (problem.images == 0 || (problem.h.in == problem.h.out && problem.w.in == problem.w.out)) {
        return PlanCopy(problem, platform);
    }
    Best best;
    Planner(problem, platform, best).OfferAll();
    const Extent one = MakeExtent(1, 1, 0, false);
    if (problem.h.in == problem.h.out) {
        // Rows that do not mix are images of their own: many short ones, or a few tall ones that are one pixel wide.
        Problem rows = problem;
        rows.images *= problem.h.in;
        rows.h = one;
        Planner(rows, platform, best).OfferImageLanes();
        std::swap(rows.h, rows.w);
        Planner(rows, platform, best).OfferBands();
    }
    if (problem.w.in == problem.w.out && problem.w.in * problem.channels <= SHORT_ROW) {
        // Short rows that keep their width are the pixels of a single row.
        const Problem turned = {problem.images, problem.w.in * problem.channels, one, problem.h, problem.alignCorners,
                                problem.dtype};
        Planner(turned, platform, best).OfferAll();
    }
    return best.plan;
}

}  // namespace upsample::bilinear
