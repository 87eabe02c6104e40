// Each way to form lanes has a rule that cuts the problem for it. Of those few plans, the lowest estimate wins.
#include "plan.h"

#include "periods.h"
#include "work.h"

namespace upsample::nearest {
namespace {

constexpr int64_t MAX_BURSTS = 4095;
constexpr int64_t LONG_ROW_BYTES = 16 * LINE_BYTES;  // the partly used lines at its ends cost little
// The table divides in float32, which is exact for fewer pixels than this.
constexpr int64_t MAX_CELL_PIXELS = int64_t{1} << 21;

// The count of about `wanted` units. An odd one spreads neighbouring lanes over the UB banks.
int64_t OddCount(int64_t wanted, int64_t unit) { return (std::max<int64_t>(wanted / unit, 1) - 1) | 1; }

class Planner {
public:
    Planner(const Problem& problem, const Platform& platform)
        : platform_(platform), channelsFirst_(problem.channelsFirst), r_(Reduce(problem))
    {
        plain_.dataType = static_cast<uint8_t>(problem.elementBytes);
        plain_.pixelBytes = r_.pixelBytes;
        plain_.inRowBytes = r_.w.in * r_.pixelBytes;
        plain_.outRowBytes = r_.w.out * r_.pixelBytes;
        plain_.inBytes = r_.planes * r_.h.in * plain_.inRowBytes;
        plain_.outBytes = r_.planes * r_.h.out * plain_.outRowBytes;
        plain_.pixels.axis = r_.w;
        plain_.foldedH = POINT;
        const double rows = Real(r_.planes) * std::min(r_.h.in, r_.h.out);
        cores_ = platform.CoresFor(rows * Real(plain_.inRowBytes) + Real(plain_.outBytes));
        plain_.rows = WalkOf(r_.h, r_.planes, plain_.outRowBytes);
        balancedBytes_ = BalancedTileBytes(rows * Real(plain_.inRowBytes + plain_.outRowBytes) / Real(cores_));
    }

    std::optional<Plan> Run()
    {
        CopyPixels();
        const bool wholeBlocks = r_.pixelBytes % BLOCK_BYTES == 0;
        if (wholeBlocks) {
            Offer({Expander::BLOCKS, BLOCK_BYTES, 1});
        }
        if (!wholeBlocks || !platform_.forcedKey.empty()) {
            Offer({Expander::GATHER, std::gcd(r_.pixelBytes, 4), 1});
            Offer({Expander::TRANSPOSED, std::gcd(r_.pixelBytes, 2), TRANSPOSE_SIDE});
        }
        if (r_.pixelBytes % 2 != 0) {
            Offer({Expander::TRANSPOSED, 1, 2 * TRANSPOSE_SIDE});
        }
        return best_;
    }

private:
    // A rule gets the bytes of a tile, in and out together, and says whether its cut fits.
    using Rule = bool (Planner::*)(const Expander&, int64_t tileBytes);

    void Offer(const Expander& expander)
    {
        const int64_t largest = platform_.ubBytes * 3 / 8;
        const int64_t balanced = std::min(balancedBytes_, largest * 2 / 3);
        for (const Rule rule : {&Planner::Rows, &Planner::Streamed, &Planner::Cells, &Planner::AlignedCells}) {
            wasteful_ = false;
            Fit(rule, expander, balanced);
            // Where bursts end within lines, they may be worth making longer.
            if (wasteful_) {
                Fit(rule, expander, std::min(3 * balanced, largest));
            }
        }
    }

    void Fit(Rule rule, const Expander& expander, int64_t tileBytes)
    {
        for (int tries = 0; tries < 5 && !(this->*rule)(expander, tileBytes); ++tries) {
            tileBytes = tileBytes * 3 / 4;
        }
    }

    // A lane is a row, or a segment of one.
    bool Rows(const Expander& expander, int64_t tileBytes) { return Segmented(expander, plain_, tileBytes); }

    // Rows of whole blocks lie back to back in UB, so a lane can be some periods of W, wherever the rows end.
    bool Streamed(const Expander& expander, int64_t tileBytes)
    {
        const int64_t in = r_.periodW.in * r_.pixelBytes;
        const int64_t out = r_.periodW.out * r_.pixelBytes;
        if (IsPoint(r_.h) || (plain_.inRowBytes | plain_.outRowBytes) % BLOCK_BYTES != 0) {
            return true;
        }
        const int64_t rowBytes = plain_.inRowBytes + plain_.outRowBytes;
        const int64_t rows = EvenedRows(plain_.rows, cores_, tileBytes / rowBytes);
        if (rows * rowBytes > platform_.ubBytes / QUEUE_BUFFERS) {
            return true;
        }
        const int64_t unit = ItemsFilling(BLOCK_BYTES, expander.kind == Expander::GATHER ? out : in | out);
        const int64_t lanes = std::max<int64_t>(expander.lanes, 4);
        const int64_t periods = (DivideUp(rows * plain_.outRowBytes, lanes * unit * out) | 1) * unit;
        Data data = plain_;
        data.pixels.axis = r_.periodW;
        data.folded = periods > 1;
        data.streamed = 1;
        data.segments = 1;
        data.inPitch = static_cast<uint32_t>(data.inRowBytes);
        data.outPitch = data.segmentBytes = static_cast<uint32_t>(data.outRowBytes);
        data.laneInPitch = static_cast<uint32_t>(periods * in);
        data.laneOutPitch = static_cast<uint32_t>(periods * out);
        data.tileRows = static_cast<uint16_t>(rows);
        ShareOut(data, 1, 0);
        return Finish(expander, data, data.laneInPitch);
    }

    // The tensor is a sequence of equal cells: periods of H or, where H does not change, of W.
    const NearestAxis& CellW() const { return IsPoint(r_.h) ? r_.periodW : r_.w; }
    int64_t CellPixels() const { return int64_t{CellW().out} * r_.h.out; }
    int64_t CellCount() const { return plain_.outBytes / (CellPixels() * r_.pixelBytes); }

    Data Folded(int64_t cells) const
    {
        Data data = plain_;
        data.rows = {POINT, DivideUp(CellCount(), cells), 1, 1};
        data.inRowBytes = cells * CellW().in * r_.h.in * r_.pixelBytes;
        data.outRowBytes = cells * CellPixels() * r_.pixelBytes;
        data.pixels.axis = CellW();
        data.foldedH = r_.h;
        data.folded = cells > 1 || !IsPoint(r_.h);
        return data;
    }

    // A lane is as many cells as fit, in whole blocks if it can be. A large cell is cut into segments.
    bool Cells(const Expander& expander, int64_t tileBytes)
    {
        if (CellPixels() >= MAX_CELL_PIXELS) {
            return true;
        }
        const Data one = Folded(1);
        const int64_t fitting = tileBytes / std::max<int64_t>(expander.lanes, 4) / (one.inRowBytes + one.outRowBytes);
        int64_t unit = ItemsFilling(BLOCK_BYTES, one.inRowBytes | one.outRowBytes);
        unit = unit <= fitting ? unit : ItemsFilling(BLOCK_BYTES, one.outRowBytes);
        const int64_t cells = unit <= 3 * fitting / 2 ? OddCount(fitting, unit) * unit : std::max<int64_t>(fitting, 1);
        return Segmented(expander, Folded(std::min(cells, CellCount())), tileBytes);
    }

    // Ragged cells are joined into rows of whole lines, or at least of whole blocks, so that every segment is aligned.
    bool AlignedCells(const Expander& expander, int64_t tileBytes)
    {
        const int64_t bytes = CellPixels() * r_.pixelBytes;
        const bool enough = CellCount() >= ItemsFilling(LINE_BYTES, bytes) * 4 * expander.lanes;
        const int64_t cells = ItemsFilling(enough ? LINE_BYTES : BLOCK_BYTES, bytes);
        const bool helps = cells > 1 && cells <= CellCount() && CellPixels() < MAX_CELL_PIXELS;
        return !helps || Segmented(expander, Folded(cells), tileBytes);
    }

    bool Segmented(const Expander& expander, Data data, int64_t tileBytes)
    {
        const int64_t rowBytes = data.inRowBytes + data.outRowBytes;
        const int64_t rows = std::llround(Walked(data.rows, data.rows.shares).items);
        // Segments are short enough for a tile to hold a pass of them, and many enough to give every core a pass.
        int64_t segments = std::max(DivideUp(rowBytes * expander.lanes, tileBytes * 5 / 4 + 1),
                                    std::min(cores_ * expander.lanes / rows, data.outRowBytes / REPEAT_BYTES));
        segments = FittingCount(segments, cores_);
        int64_t bytes = DivideUp(data.outRowBytes, segments);
        // A burst pays for every line that it touches, unless it is shorter than one.
        const bool onLines =
            (data.outRowBytes % LINE_BYTES == 0 || (rows == 1 && bytes < LONG_ROW_BYTES)) && bytes > LINE_BYTES / 2;
        const bool cutsShort =
            !onLines && segments > 1 && bytes < 2 * LINE_BYTES && data.outRowBytes % BLOCK_BYTES == 0;
        bytes = cutsShort
                    ? DivideUp(data.outRowBytes,
                               FittingCount(std::max(segments, DivideUp(data.outRowBytes, LINE_BYTES - BLOCK_BYTES)),
                                            cores_))
                    : bytes;
        bytes = std::min(RoundUp(bytes, onLines ? LINE_BYTES : BLOCK_BYTES), data.outRowBytes);
        data.segmentBytes = static_cast<uint32_t>(bytes);
        data.segments = DivideUp(data.outRowBytes, bytes);
        const int64_t inBytes = MaxWindowBytes(data);
        if (inBytes > platform_.ubBytes) {
            return true;
        }
        const bool adjacent = data.segments == 1 && Walked(data.rows, 1).adjacent;
        const bool unrepeated = data.segments == 1 && data.rows.repeat == 1 && data.rows.axis.step >= 1.0f;
        // Gather reads from any unit, so rows that follow each other in GM can stay that way.
        const bool unpadded = expander.kind == Expander::GATHER && adjacent;
        data.inPitch = data.laneInPitch =
            unpadded ? static_cast<uint32_t>(inBytes) : Pitch(expander, inBytes, adjacent);
        data.outPitch = data.laneOutPitch = Pitch(expander, bytes, unrepeated);
        ShareOut(data, data.segments, expander.lanes / 2 + 1);
        const int64_t passes = std::max<int64_t>(tileBytes / (expander.lanes * (inBytes + bytes)), 1);
        data.tileRows = static_cast<uint16_t>(
            RoundUp(EvenedRows(data.rows, data.rowGroups, passes * expander.lanes), expander.lanes));
        return Finish(expander, data, inBytes);
    }

    // Transposing is slow where lanes lie a multiple of four blocks apart, but lanes without padding share a burst.
    static uint32_t Pitch(const Expander& expander, int64_t bytes, bool sharesBurst)
    {
        const int64_t pitch = RoundUp(bytes, BLOCK_BYTES);
        const int64_t slow = (sharesBurst && pitch == bytes ? 8 : 4) * BLOCK_BYTES;
        return static_cast<uint32_t>(pitch +
                                     (expander.kind == Expander::TRANSPOSED && pitch % slow == 0 ? BLOCK_BYTES : 0));
    }

    // The rows of a tile, if a core's rows are cut into equal tiles of at most `most`.
    static int64_t EvenedRows(const NearestWalk& walk, int64_t groups, int64_t most)
    {
        const int64_t rows = std::llround(Walked(walk, DivideUp(walk.shares, groups)).items) + (walk.stride == 0);
        return DivideUp(rows, DivideUp(rows, std::clamp<int64_t>(most, 1, MAX_BURSTS - 2 * TRANSPOSE_SIDE)));
    }

    bool Finish(const Expander& expander, Data& data, int64_t laneInBytes)
    {
        data.unitBytes = static_cast<uint8_t>(expander.unitBytes);
        // Rows that would leave one by one, and end within lines, are repeated in UB first.
        const bool oneBurst = data.outPitch == data.outRowBytes && data.rows.repeat == 1 && data.rows.axis.step >= 1.0f;
        if (data.segments == 1 && data.outRowBytes % BLOCK_BYTES == 0 && data.outRowBytes % LINE_BYTES != 0 &&
            data.outRowBytes < LONG_ROW_BYTES && !oneBurst) {
            const int64_t repeat = data.rows.stride > 0 ? data.rows.repeat : 1;
            const int64_t bytes = std::min<int64_t>(platform_.ubBytes / 6, 2 * balancedBytes_);
            data.packRows = static_cast<uint16_t>(bytes / data.outRowBytes / repeat * repeat);
        }
        if (!LayOut(expander, data, laneInBytes, platform_.ubBytes)) {
            return false;
        }
        wasteful_ = (data.outRowBytes | data.segmentBytes) % LINE_BYTES != 0 && data.packRows == 0;
        Keep(KeyOf(expander, data), data, ScoreRows(expander, data));
        return true;
    }

    uint32_t KeyOf(const Expander& expander, const Data& data) const
    {
        if (expander.kind != Expander::GATHER) {
            return expander.kind == Expander::BLOCKS ? NEAREST_KEY_BLOCKS : NEAREST_KEY_TRANSPOSED;
        }
        return channelsFirst_ ? NEAREST_KEY_SMALL_NCH : data.segments == 1 ? NEAREST_KEY_SMALL_CW : NEAREST_KEY_SMALL_C;
    }

    // COMMON, which takes any shape. Where H does not change, it walks the pixels of all planes as one row.
    void CopyPixels()
    {
        Data data = plain_;
        const int64_t planes = IsPoint(r_.h) ? r_.planes : 1;
        data.rows.shares /= planes;
        data.pixels = WalkOf(r_.periodW, planes * (r_.w.out / r_.periodW.out), data.rows.shares * r_.pixelBytes);
        const int64_t room = platform_.ubBytes / QUEUE_BUFFERS / BLOCK_BYTES * BLOCK_BYTES;
        const int64_t tileBytes = std::min(RoundUp(std::min(balancedBytes_, room / 3) + 1, LINE_BYTES), room);
        const int64_t wanted =
            std::max(DivideUp(r_.pixelBytes, tileBytes), cores_ / data.rows.shares / data.pixels.shares);
        const int64_t bytes =
            std::min({RoundUp(DivideUp(r_.pixelBytes, wanted), LINE_BYTES), tileBytes, r_.pixelBytes});
        data.segmentBytes = static_cast<uint32_t>(bytes);
        data.segments = DivideUp(r_.pixelBytes, bytes);
        data.inPitch = static_cast<uint32_t>(RoundUp(bytes, BLOCK_BYTES));
        data.tileRows = static_cast<uint16_t>(tileBytes / data.inPitch);
        ShareOut(data, data.segments * data.pixels.shares, 0);
        UbLayout<BUFFER_COUNT> ub{};
        ub[INPUT] = QUEUE_BUFFERS * data.tileRows * data.inPitch;
        ub.WriteEnds(data.ubEnds);
        Keep(NEAREST_KEY_COMMON, data, ScorePixels(data));
    }

    // An even walk has no scalar work for each item, but cores take whole source items of it, so there must be enough.
    NearestWalk WalkOf(const NearestAxis& period, int64_t periods, int64_t itemBytes) const
    {
        const bool enough = period.out == 1 || periods * DivideUp(itemBytes, LINE_BYTES) >= 4 * cores_;
        if ((period.in == 1 || period.out == 1) && enough) {
            return {period, periods, static_cast<uint32_t>(period.in), static_cast<uint32_t>(period.out)};
        }
        const float repeat = std::clamp(1.0f / period.step, 1.0f, static_cast<float>(period.out));
        return {period, periods * period.out, 0, static_cast<uint32_t>(repeat)};
    }

    // The grid of cores that leaves the busiest one the least. Starting a column costs as much as `startRows` rows.
    void ShareOut(Data& data, int64_t columns, int64_t startRows) const
    {
        int64_t least = INT64_MAX;
        for (int64_t groups = std::min(columns, cores_); groups > 0; groups = cores_ / (cores_ / groups + 1)) {
            const int64_t rowGroups = std::min(cores_ / groups, data.rows.shares);
            const int64_t work = DivideUp(columns, groups) * (DivideUp(data.rows.shares, rowGroups) + startRows);
            if (work <= least) {
                least = work;
                data.columnGroups = static_cast<uint16_t>(groups);
                data.rowGroups = static_cast<uint16_t>(rowGroups);
            }
        }
    }

    void Keep(uint32_t key, const Data& data, double score)
    {
        if (platform_.Allows(key) && (!best_ || score < bestScore_)) {
            best_ = {key, uint32_t{data.rowGroups} * data.columnGroups, data};
            bestScore_ = score;
        }
    }

    const Platform& platform_;
    bool channelsFirst_;
    Reduced r_;
    Data plain_{};  // with each row as it is, and no tile yet
    int64_t cores_;
    int64_t balancedBytes_;
    bool wasteful_ = false;  // the last plan's stores end within lines
    std::optional<Plan> best_;
    double bestScore_ = 0;
};

}  // namespace

std::optional<Plan> MakePlan(const Problem& problem, const Platform& platform)
{
    const bool usable = platform.cores > 0 && platform.ubBytes >= QUEUE_BUFFERS * BLOCK_BYTES;
    return usable ? Planner(problem, platform).Run() : std::nullopt;
}

}  // namespace upsample::nearest
