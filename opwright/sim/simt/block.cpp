// Runs threads in the order of their numbers, each until it ends or waits.
#include "block.h"

#include "../machine/code_sites.h"
#include "cores.h"

extern "C" {
opwright::sim::abi::Dim3 opwright_thread_index;
opwright::sim::abi::Dim3 opwright_block_size;
opwright::sim::abi::Dim3 opwright_block_index;
opwright::sim::abi::Dim3 opwright_grid_size;
}

namespace opwright::sim::simt {
namespace {

using State = Thread::State;

constexpr int kNpuArch = 3510;
constexpr uint64_t kMostThreads = 2048;
constexpr uint32_t kLeastCacheBytes = 32 << 10;
constexpr uint32_t kMostCacheBytes = 128 << 10;
constexpr uint32_t kPollsInATurn = 16;
constexpr uint32_t kIdleRoundsInATurn = 8;

abi::Dim3 IndexIn(abi::Dim3 size, uint32_t rank)
{
    return rank < size.x ? abi::Dim3(rank, 0, 0)
                         : abi::Dim3(rank % size.x, rank / size.x % size.y, rank / size.x / size.y);
}

bool SameLine(Site a, Site b) { return a.line == b.line && (a.file == b.file || std::strcmp(a.file, b.file) == 0); }

void ThreadBody()
{
    running->body(running->closure);
    running->Current().state = State::Ended;
}

// The threads' data cache is the top of UB: what the launch has not asked for, within the cache's limits.
uint32_t CheckUbLeavesCache(Core& core, uint32_t staticBytes)
{
    const uint32_t most = MostUb(core) - staticBytes;
    const uint32_t asked = core.Shared().launch.dynamicUb.value_or(most);
    if (asked > most) {
        core.Fix("Ask for less, in SetLocalMemorySize or in the launch's settings.")
            .Fail(Rule::UbOverflow, {},
                  "the launch asks for %u bytes of dynamic UB; threads need 32 KiB of cache, which leaves %u", asked,
                  most);
    }
    const uint32_t cacheFrom = std::max(asked + staticBytes, core.Ub().Size() - kMostCacheBytes);
    if (core.Ub().allocated > cacheFrom) {
        core.Fix("Use smaller buffers, or ask for more UB with SetLocalMemorySize or in the launch's settings.")
            .Report(Rule::UbOverflow, InUb(cacheFrom, core.Ub().allocated - cacheFrom),
                    "the TPipe's buffers take %u bytes and reach into the threads' cache; the launch has %u bytes of "
                    "dynamic UB",
                    core.Ub().allocated, asked);
    }
    return asked;
}

void WrapInThreads(Launch& launch, abi::Dim3 threads)
{
    static KernelEntry kernel;
    static abi::Dim3 size;
    kernel = launch.entry;
    size = threads;
    launch.entry = [](uint8_t* const* args) {
        abi::RunThreads(size, [](const void* given) { kernel(static_cast<uint8_t* const*>(given)); }, args);
    };
}

void EnterCore(const Core& core)
{
    const Launch& launch = core.Shared().launch;
    running = nullptr;
    checkRawAccess = CheckScalarAccess;
    opwright_grid_size = {launch.blocks / (launch.gridY * launch.gridZ), launch.gridY, launch.gridZ};
    const auto block = static_cast<uint32_t>(abi::BlockIndex());
    opwright_block_index =
        launch.gridY * launch.gridZ == 1 ? abi::Dim3(block, 0, 0) : IndexIn(opwright_grid_size, block);
}

// The writable arguments whose bytes matter before a launch, or those that matter after it.
class Snapshot {
public:
    Snapshot(const Launch& launch, bool after)
    {
        for (const Argument& argument : launch.args) {
            const bool inPlace = std::any_of(launch.args.begin(), launch.args.end(), [&](const Argument& other) {
                return other.role == Role::Input && other.data < argument.data + argument.bytes &&
                       argument.data < other.data + other.bytes;
            });
            const bool kept = argument.role == Role::InOut || (argument.role == Role::Output && (after || inPlace));
            if (kept && argument.data != nullptr) {
                copies_.emplace_back(argument.data, std::vector(argument.data, argument.data + argument.bytes));
            }
        }
    }
    void Restore() const
    {
        for (const auto& [data, bytes] : copies_) {
            std::copy(bytes.begin(), bytes.end(), data);
        }
    }

private:
    std::vector<std::pair<uint8_t*, std::vector<uint8_t>>> copies_;
};

// A thread that reads a flag is taken to have waited for it, though it may only have run later. If that excused an
// access, the opposite order tells the two apart.
LaunchReport RunInBothOrders(const Launch& launch, LaunchReport (*execute)(const Launch&))
{
    backwards = trustedAFlag = false;
    if (launch.chip->npuArch != kNpuArch || !someKernelHasFences) {
        return execute(launch);
    }
    const Snapshot before(launch, false);
    const LaunchReport first = execute(launch);
    if (!first.ok || !trustedAFlag) {
        return first;
    }
    const Snapshot after(launch, true);
    before.Restore();
    backwards = true;
    const LaunchReport second = execute(launch);
    backwards = false;
    after.Restore();
    return second.ok ? first : second;
}

constexpr Model kModel{EnterCore, WrapInThreads, RunInBothOrders};
[[maybe_unused]] const Model* const registered = model = &kModel;

}  // namespace

uint32_t MostUb(const Core& core) { return core.Arch().ubBytes - kLeastCacheBytes; }

Shared& SharedOf(Machine& machine)
{
    if (!machine.threads) {
        machine.threads = std::make_shared<Shared>();
        Worker::ReclaimAll();
    }
    return *machine.threads;
}

Block::Block(Core& runningCore, abi::Dim3 dims)
    : core(runningCore),
      shared(SharedOf(core.Shared())),
      own(shared.cores[core.Index()]),
      size(dims),
      callerStack(Fiber::ownMemory),
      dynamicBytes(CheckUbLeavesCache(core, own.staticBytes)),
      threads(dims.x * dims.y * dims.z),
      warps((threads.size() + kWarpLanes - 1) / kWarpLanes),
      barrier(core.NowStamp()),
      accesses(barrier)
{
    std::vector<Region>& regions = core.Shared().regions;
    for (Region& region : regions) {
        const Argument& argument = *region.argument;
        const auto writers = std::count_if(regions.begin(), regions.end(), [&](const Region& other) {
            return other.history && other.argument->data < argument.data + argument.bytes &&
                   argument.data < other.argument->data + other.argument->bytes;
        });
        if (argument.data != nullptr && writers == (region.history ? 1 : 0)) {
            (region.history ? outputs : inputs)
                .push_back({{reinterpret_cast<uintptr_t>(argument.data), argument.bytes}, &region});
        }
    }
    for (Thread& thread : threads) {
        thread.acquired = own.acquired;
    }
}

Block& Block::Running(const char* api, Site site)
{
    if (running == nullptr) {
        Core::Begin(api, Pipe::S, site)
            .Fix("Move the call into a __simt_vf__ function, and start that with asc_vf_call.")
            .Fail(Rule::Unsupported, {}, "%s is for threads, and is called outside them", api);
    }
    return *running;
}

void Block::RunThread(uint32_t which)
{
    rank = which;
    Thread& thread = Current();
    Worker& worker = thread.worker != nullptr ? *thread.worker : *(thread.worker = &Worker::Take(ThreadBody));
    opwright_thread_index = IndexIn(size, rank);
    opwright_block_size = size;
    core.thread = static_cast<int>(rank);
    polls = 0;
    sliceStart = core.NowStamp();
    running = this;
    checkRawAccess = CheckThreadAccess;
    Fiber::ownMemory = worker.Stack();
    worker.Resume();
    Fiber::ownMemory = callerStack;
    checkRawAccess = CheckScalarAccess;
    running = nullptr;
    core.thread = -1;
}

void Block::CloseSlice()
{
    if (core.NowStamp() != sliceStart) {
        Current().slices.push_back({sliceStart, core.NowStamp()});
        sliceStart = core.NowStamp();
    }
}

void Block::Wait(State state, const char* api, Site site)
{
    steps::Charge(steps::kPerCall);
    CloseSlice();
    Thread& thread = Current();
    thread.state = state;
    thread.api = api;
    thread.site = site;
    thread.worker->Suspend();
}

// A thread that keeps coming back to an address is taken to wait for another.
void Block::Poll(uintptr_t address)
{
    if (address != polled[0] && address != polled[1]) {
        polled[1] = std::exchange(polled[0], address);
        polls = 0;
    } else if (++polls == kPollsInATurn) {
        Wait(State::Polling, "", {"", 0});
    }
}

// Where lanes wait at several lines, the earliest goes first: the others have left a branch or a loop, and wait for it.
bool Block::JoinLanes(uint32_t first, uint32_t end)
{
    const Thread* leader = nullptr;
    for (uint32_t i = first; i < end; ++i) {
        if (threads[i].state == State::InWarp && (leader == nullptr || threads[i].site.line < leader->site.line)) {
            leader = &threads[i];
        }
    }
    if (leader == nullptr) {
        return false;
    }
    Warp& warp = warps[first / kWarpLanes];
    warp.active = 0;
    warp.joined = core.NowStamp();
    for (uint32_t i = first; i < end; ++i) {
        if (Thread& lane = threads[i];
            lane.state == State::InWarp && lane.api == leader->api && SameLine(lane.site, leader->site)) {
            lane.state = State::Ready;
            warp.active |= 1U << (i - first);
            warp.values[i - first] = lane.offered;
        }
    }
    return true;
}

// Returns whether any of its threads is polling.
bool Block::RunWarp(uint32_t first)
{
    const auto end = static_cast<uint32_t>(std::min<size_t>(first + kWarpLanes, threads.size()));
    do {
        bool polling = false;
        for (uint32_t turn = first; turn < end; ++turn) {
            const uint32_t i = backwards ? end - 1 - (turn - first) : turn;
            if (threads[i].state == State::Ready || threads[i].state == State::Polling) {
                RunThread(i);
                polling |= threads[i].state == State::Polling;
            }
        }
        if (polling) {
            return true;
        }
    } while (JoinLanes(first, end));
    return false;
}

// Every thread has ended or is at a barrier. Returns false if all have ended.
bool Block::ReleaseBarrier()
{
    for (const Thread& thread : threads) {
        own.acquired = std::max(own.acquired, thread.acquired);
    }
    const auto waiting =
        std::find_if(threads.begin(), threads.end(), [](const Thread& each) { return each.state == State::AtBarrier; });
    if (waiting == threads.end()) {
        return false;
    }
    const auto elsewhere = [&](const Thread& each) {
        return each.state == State::Ended || !SameLine(each.site, waiting->site);
    };
    core.thread = static_cast<int>(waiting - threads.begin());
    Core::Begin(waiting->api, Pipe::V, waiting->site);
    core.thread = -1;
    if (const auto absent = std::find_if(threads.begin(), threads.end(), elsewhere); absent != threads.end()) {
        const auto number = static_cast<int>(absent - threads.begin());
        const bool ended = absent->state == State::Ended;
        core.Report(Rule::ThreadBarrier, {},
                    ended ? Actor{} : Actor{core.Now().core, Pipe::V, absent->api, absent->site, number},
                    "%td of the %zu threads miss this barrier: thread %d %s",
                    std::count_if(threads.begin(), threads.end(), elsewhere), threads.size(), number,
                    ended ? "has returned" : "waits at another");
    }
    barrier = core.NowStamp();
    for (Thread& thread : threads) {
        thread.state = thread.state == State::Ended ? State::Ended : State::Ready;
        thread.flagIsDue = false;
        thread.acquired = own.acquired;
        thread.slices.clear();
        thread.fenced[0] = thread.fenced[1] = thread.published[0] = thread.published[1] = 0;
    }
    return true;
}

void Block::Run()
{
    for (uint32_t idleRounds = 0;;) {
        bool polling = false;
        for (uint32_t turn = 0; turn < warps.size(); ++turn) {
            polling |= RunWarp((backwards ? warps.size() - 1 - turn : turn) * kWarpLanes);
        }
        if (!polling && !ReleaseBarrier()) {
            return;
        }
        idleRounds = polling ? idleRounds + 1 : 0;
        if (idleRounds == kIdleRoundsInATurn) {
            core.WaitUntil([] { return true; }, [] { return Obstacle{}; });
            idleRounds = 0;
        }
    }
}

}  // namespace opwright::sim::simt

namespace opwright::sim::abi {

bool NoteFences() noexcept { return someKernelHasFences = true; }

void RunThreads(Dim3 size, void (*body)(const void*), const void* closure) noexcept
{
    const Site site = SiteOfCode(OPWRIGHT_CALLER);
    Core& core = Core::Begin("asc_vf_call", Pipe::V, site);
    if (core.Shared().launch.chip->npuArch != simt::kNpuArch) {
        core.Fix("Use --soc ascend950.")
            .Fail(Rule::Unsupported, {}, "%s has no SIMT threads", core.Shared().launch.chip->soc);
    }
    core.RequirePipe(Pipe::V);
    if (simt::running != nullptr) {
        core.Fix("Call a __simt_callee__ function directly.")
            .Fail(Rule::Unsupported, {}, "a thread cannot start threads");
    }
    if (const double count = 1.0 * size.x * size.y * size.z; count == 0 || count > simt::kMostThreads) {
        core.Fail(Rule::Parameter, {}, "a block of %u x %u x %u threads is asked for; it must have 1 to %" PRIu64,
                  size.x, size.y, size.z, simt::kMostThreads);
    }
    auto& block = simt::SharedOf(core.Shared()).cores[core.Index()].block;
    block = std::make_unique<simt::Block>(core, size);
    block->body = body;
    block->closure = closure;
    block->Run();
    block.reset();
    // A core runs its vector functions one after another.
    Core::Begin("asc_vf_call", Pipe::V, site);
    core.ordering.Barrier(Pipe::V, core.NowStamp());
}

}  // namespace opwright::sim::abi
