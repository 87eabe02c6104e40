#include "upsample_nearest_tiling_cost.h"

#include <cmath>

#include "../op_kernel/upsample_nearest_window.h"

namespace optiling {
namespace nearest {
namespace {

using Data = UpsampleNearestTilingData;

struct Memory {
    double sharedBytesPerCycle;
    double loadLatency;
    double storeLatency;
};

constexpr Memory HBM{805, 428, 204};
constexpr Memory L2{3243, 235, 145};
constexpr double LOAD_BYTES_PER_CYCLE = 45;
constexpr double STORE_BYTES_PER_CYCLE = 64;
constexpr int64_t REQUEST_BYTES = 128;
constexpr double COPY_CYCLES = 20.6;
constexpr double BURST_CYCLES = 8.3;

constexpr double DEPENDENT_CYCLES = 22;  // a vector instruction that waits for the one before
constexpr double GATHER_CYCLES_PER_UNIT = 0.1875;
constexpr double GATHERB_CYCLES_PER_BLOCK = 0.375;
constexpr double TURN_CYCLES = 4;  // 16 x 16 units
constexpr double RAMP_CYCLES = 300;

// Scalar work
constexpr double TILE_SCALAR = 200;
constexpr double UNEVEN_ITEM_SCALAR = 38;
constexpr double COPY_SCALAR = 25;
constexpr double LANE_SCALAR = 12;
constexpr double TURN_SCALAR = 25;

struct Copies {
    double paid;  // bytes of bandwidth
    double pipe;
    double count;
};

struct TileCost {
    Copies load;
    Copies store;
    double vector;
    double scalar;
};

// One core's work: `passes` times a table, `fullTiles` full tiles, and a last one.
struct CoreCost {
    double passes;
    double table;
    double laterTables;
    double fullTiles;
    TileCost first;
    TileCost last;
};

// `offsets` is the bitwise or of all that is added to a burst's address.
Copies Price(double copies, double bursts, double bytes, int64_t offsets, double bytesPerCycle)
{
    const int64_t length = static_cast<int64_t>(bytes);
    // A long burst pays for the lines that it touches, and a short one for the requests.
    const int64_t grain = length < LINE_BYTES ? REQUEST_BYTES : LINE_BYTES;
    const int64_t alignment = (offsets | grain) & -(offsets | grain);
    const int64_t each = ((length + alignment - 1) & -alignment) + grain - alignment;
    const double paid = bursts * static_cast<double>(each);
    return {paid, std::max({copies * COPY_CYCLES, bursts * BURST_CYCLES, paid / bytesPerCycle}), copies};
}

// What a walk looks like to one of the cores that share it.
struct WalkShape {
    int64_t items;  // distinct source items
    double repeat;
    double changes;  // the share of items that repeat another number of times than the one before
    bool even;
    bool adjacent;
};

WalkShape ShapeOf(const NearestWalk& walk, int64_t shares)
{
    if (walk.stride > 0) {
        return {shares, static_cast<double>(walk.repeat), 0, true, walk.stride == 1};
    }
    const NearestAxis& axis = walk.axis;
    const int32_t reached =
        UpsampleNearestOp::SourceIndex(axis, axis.out - 1) - UpsampleNearestOp::SourceIndex(axis, 0);
    const double repeat = static_cast<double>(axis.out) / std::min(reached + 1, axis.out);
    const int64_t items = static_cast<int64_t>(std::ceil(static_cast<double>(shares - 1) / repeat)) + 1;
    const double changes = 2 * std::fabs(repeat - std::round(repeat));
    return {items, static_cast<double>(shares) / static_cast<double>(items), changes, false, axis.step <= 1.0f};
}

// The part of each item that a tile holds.
struct Stretch {
    double bytes;
    int64_t offsets;
    bool contiguous;  // neighbouring items touch, in GM and in UB
};

Copies Loads(const WalkShape& walk, double items, const Stretch& in)
{
    if (walk.adjacent && in.contiguous) {
        return Price(1, 1, items * in.bytes, in.offsets, LOAD_BYTES_PER_CYCLE);
    }
    const double copies = walk.even || walk.adjacent ? 1 : std::ceil(items / 2);
    return Price(copies, items, in.bytes, in.offsets, LOAD_BYTES_PER_CYCLE);
}

double StoreCount(const WalkShape& walk, double items)
{
    return std::min(items, 1 + items * walk.changes) * walk.repeat;
}

Copies Stores(const WalkShape& walk, double items, const Stretch& out)
{
    if (walk.repeat == 1 && out.contiguous) {
        return Price(1, 1, items * out.bytes, out.offsets, STORE_BYTES_PER_CYCLE);
    }
    return Price(StoreCount(walk, items), items * walk.repeat, out.bytes, out.offsets, STORE_BYTES_PER_CYCLE);
}

double CopyScalar(const WalkShape& walk, double items, const TileCost& tile)
{
    return TILE_SCALAR + (walk.even ? 0 : items * UNEVEN_ITEM_SCALAR) +
           (tile.load.count + tile.store.count) * COPY_SCALAR;
}

// Lanes a multiple of four blocks apart meet in the same bank groups.
double TurnCycles(int64_t pitch)
{
    const int64_t blocks = pitch / BLOCK | LANES;
    return TURN_CYCLES + std::max(static_cast<double>(blocks & -blocks) - 2, 0.0);
}

void AddTransposed(const Data& data, int64_t lanes, double laneInBytes, TileCost& tile)
{
    const int64_t halves = data.unitBytes == 1 ? 2 : 1;
    const double groups = static_cast<double>(DivideUp(lanes, LANES));
    const double passes = static_cast<double>(DivideUp(lanes, LANES * halves));
    const int64_t columns = RoundUp(LaneOutBytes(data), BLOCK) / data.unitBytes;
    const double picks = static_cast<double>(DivideUp<int64_t>(columns, data.pickedBlocks));
    const double turns = std::ceil(laneInBytes / BLOCK) * halves * TurnCycles(data.laneInPitch) +
                         static_cast<double>(columns / LANES) * TurnCycles(data.laneOutPitch);
    const double picking = columns * GATHERB_CYCLES_PER_BLOCK + picks * (10 + (1 + halves) * DEPENDENT_CYCLES);
    tile.vector += groups * turns + passes * picking;
    tile.scalar += groups * halves * (1 + picks) * TURN_SCALAR;
}

void AddExpansion(Method method, const Data& data, int64_t rows, double inBytes, TileCost& tile)
{
    const int64_t lanes = LaneCount(data, rows);
    const double laneInBytes = data.streamed ? data.laneInPitch : inBytes;
    const int64_t laneOutBytes = LaneOutBytes(data);
    tile.vector += DEPENDENT_CYCLES;
    if (method == Method::TRANSPOSED) {
        AddTransposed(data, lanes, laneInBytes, tile);
        return;
    }
    tile.scalar += lanes * LANE_SCALAR;
    if (method == Method::BLOCKS) {
        const int64_t written = RoundUp(laneOutBytes, REPEAT_BYTES);
        const double wait = written > data.laneOutPitch ? DEPENDENT_CYCLES : 0;
        tile.vector += lanes * (10 + wait + static_cast<double>(written / BLOCK) * GATHERB_CYCLES_PER_BLOCK);
        return;
    }
    const int64_t units = RoundUp<int64_t>(laneOutBytes / data.unitBytes, data.unitBytes == 4 ? 64 : 128);
    tile.vector += lanes * (6 + units * GATHER_CYCLES_PER_UNIT);
    if (data.unitBytes == 1) {
        tile.vector += 2 * DEPENDENT_CYCLES + static_cast<double>(lanes * (data.laneInPitch + data.laneOutPitch)) / 128;
    }
}

double TableCycles(const Data& data)
{
    const int64_t entries = LaneOutBytes(data) / data.unitBytes;
    const int steps = 8 + (data.pixelBytes > data.unitBytes ? 6 : 0) + (data.folded ? 5 : 0) +
                      (data.foldedH.out > 1 ? 3 : 0) + (data.foldedH.in > 1 ? 6 : 0);
    const int doublings = std::ilogb(static_cast<double>(DivideUp<int64_t>(entries, NEAREST_RAMP_LENGTH))) + 1;
    return steps * (DEPENDENT_CYCLES + static_cast<double>(DivideUp<int64_t>(entries, 64))) +
           doublings * DEPENDENT_CYCLES;
}

template <typename TileOf>
CoreCost CutIntoTiles(int64_t items, int64_t tileItems, const TileOf& tileOf)
{
    const int64_t fullTiles = (items - 1) / tileItems;
    const TileCost last = tileOf(items - fullTiles * tileItems);
    return {0, 0, 0, static_cast<double>(fullTiles), fullTiles > 0 ? tileOf(tileItems) : last, last};
}

CoreCost RowsCost(Method method, const Data& data)
{
    const WalkShape walk = ShapeOf(data.rows, DivideUp<int64_t>(data.rows.shares, data.rowGroups));
    const bool whole = data.segments == 1;
    const UpsampleNearestOp::Window window = UpsampleNearestOp::SegmentWindow(data, (data.segments - 1) / 2);
    const int64_t nextStart = UpsampleNearestOp::SegmentWindow(data, data.segments - 1).inStart;
    // Windows of whole rows differ too much for one to stand for all, and the slowest core has the longest.
    const int64_t inBytes = data.folded ? MaxWindowBytes(data) : window.inBytes;
    const Stretch in{static_cast<double>(inBytes), data.inRowBytes | window.inStart | nextStart,
                     whole && data.inPitch == data.inRowBytes};
    const Stretch out{static_cast<double>(data.segmentBytes), data.outRowBytes | data.segmentBytes,
                      whole && data.outPitch == data.outRowBytes};
    CoreCost cost = CutIntoTiles(walk.items, data.tileRows, [&](int64_t rows) {
        const double items = static_cast<double>(rows);
        TileCost tile{Loads(walk, items, in), Stores(walk, items, out), 0, 0};
        if (data.packRows > 0) {
            const double bytes = items * walk.repeat * out.bytes;
            const double packs = std::ceil(items / std::max(std::floor(data.packRows / walk.repeat), 1.0));
            const double copies = StoreCount(walk, items) + (packs - 1) * walk.repeat;
            tile.store = Price(packs, packs, bytes / packs, out.offsets, STORE_BYTES_PER_CYCLE);
            tile.vector = (packs + 1) * DEPENDENT_CYCLES + std::max(3 * copies, bytes / REPEAT_BYTES);
            tile.scalar = copies * LANE_SCALAR + packs * TILE_SCALAR / 2;
        }
        tile.scalar += CopyScalar(walk, items, tile);
        AddExpansion(method, data, rows, in.bytes, tile);
        return tile;
    });
    cost.passes = static_cast<double>(DivideUp<int64_t>(data.segments, data.columnGroups));
    if (data.columnGroups == 1) {
        cost.passes = static_cast<double>(data.outRowBytes) / data.segmentBytes;
    }
    cost.table = TableCycles(data);
    cost.laterTables = UpsampleNearestOp::SegmentsAreRows(data) ? 0 : (cost.passes - 1) * cost.table;
    return cost;
}

CoreCost PixelsCost(const Data& data)
{
    const WalkShape rows = ShapeOf(data.rows, DivideUp<int64_t>(data.rows.shares, data.rowGroups));
    const int64_t columns = DivideUp<int64_t>(data.segments * data.pixels.shares, data.columnGroups);
    const int64_t shares = std::min(columns, data.pixels.shares);
    const WalkShape walk = ShapeOf(data.pixels, shares);
    const Stretch stretch{static_cast<double>(data.segmentBytes), data.pixelBytes | data.segmentBytes,
                          data.inPitch == data.pixelBytes};
    CoreCost cost = CutIntoTiles(walk.items, data.tileRows, [&](int64_t pixels) {
        const double items = static_cast<double>(pixels);
        const Copies row = Stores(walk, items, stretch);
        const Copies store{row.paid * rows.repeat, row.pipe * rows.repeat, row.count * rows.repeat};
        TileCost tile{Loads(walk, items, stretch), store, 0, 0};
        tile.scalar = CopyScalar(walk, items, tile);
        return tile;
    });
    cost.passes = static_cast<double>(rows.items) * static_cast<double>(columns) / static_cast<double>(shares);
    return cost;
}

// The longest of several chains, each of which the core has to run from end to end.
double Cycles(const CoreCost& cost, const Memory& memory, int64_t cores, bool sharedBuffers)
{
    const double share = memory.sharedBytesPerCycle / static_cast<double>(cores);
    const auto total = [&](const auto& of) { return cost.passes * (cost.fullTiles * of(cost.first) + of(cost.last)); };
    const auto load = [&](const TileCost& tile) { return std::max(tile.load.pipe, tile.load.paid / share); };
    const auto store = [&](const TileCost& tile) { return std::max(tile.store.pipe, tile.store.paid / share); };
    const double tiles = cost.passes * (cost.fullTiles + 1);

    const double firstLoad = std::max(load(cost.first), memory.loadLatency + cost.first.load.paid / 90);
    const double start = cost.first.scalar / 2 + std::max(firstLoad, cost.table > 0 ? cost.table + RAMP_CYCLES : 0);
    const double firstStore = start + cost.first.vector;
    const double lastStore = memory.storeLatency + store(cost.last);
    const double early = std::min(firstStore, std::min(tiles, 2.0) * cost.first.load.paid / share);
    const double moved = total([](const TileCost& tile) { return tile.load.paid + tile.store.paid; }) / share;
    const double vector = total([](const TileCost& tile) { return tile.vector; }) + cost.laterTables;
    // A buffer is busy from its load until its use, and from then until it is stored.
    const double filling = total(load) + tiles * memory.loadLatency + vector;
    const double draining = total(store) + tiles * memory.storeLatency + vector;
    const double turnaround = (sharedBuffers ? filling + draining : std::max(filling, draining)) / NEAREST_BUFFERS;
    return std::max({firstStore + std::max(moved - early, total(store)) + memory.storeLatency,
                     start + vector + lastStore, total(load) + memory.loadLatency + cost.last.vector + lastStore,
                     total([](const TileCost& tile) { return tile.scalar; }) + firstLoad + lastStore,
                     start + turnaround});
}

}  // namespace

Time Estimate(Method method, const UpsampleNearestTilingData& data)
{
    const CoreCost cost = method == Method::COPY ? PixelsCost(data) : RowsCost(method, data);
    const auto cycles = [&](const Memory& memory) { return Cycles(cost, memory, Cores(data), method == Method::COPY); };
    return {cycles(HBM), cycles(L2)};
}

}  // namespace nearest
}  // namespace optiling
