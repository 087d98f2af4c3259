#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "core/trace/bottleneck.hpp"
#include "core/trace/stamps.hpp"
#include "core/trace/trace_log.hpp"

namespace mandelscope {
namespace {

using namespace std::chrono_literals;

const Instant origin = Instant() + 1h;

TEST(Stamps, MoveOntoTheHostsClock) {
    TraceEvent event{.queued = origin};
    alignStamps(event, {.queued = 5'000'000, .start = 5'000'200, .end = 5'000'900}, origin, origin + 1000ns);
    EXPECT_EQ(event.start, origin + 200ns);
    EXPECT_EQ(event.end, origin + 900ns);
    EXPECT_FALSE(event.estimated);
}

TEST(Stamps, ThatNoClockGaveYieldToTheHosts) {
    for (const DriverStamps stamps : {DriverStamps{0, 2, 3}, {1, 2, 3}, {7'000, 7'000, 7'000}, {}}) {
        TraceEvent event{.queued = origin};
        alignStamps(event, stamps, origin, origin + 5ms);
        EXPECT_TRUE(event.estimated);
        EXPECT_EQ(event.duration(), 5ms);
    }
}

TEST(Stamps, NeverGiveAbsurdDurations) {
    EXPECT_TRUE(rc::check([] {
        const auto stamp =
            rc::gen::oneOf(rc::gen::just<std::uint64_t>(0), rc::gen::inRange<std::uint64_t>(0, 3000),
                           rc::gen::arbitrary<std::uint64_t>());
        const Instant notBefore = origin + Duration(*rc::gen::inRange(-500, 1000));
        TraceEvent event{.queued = origin};
        alignStamps(event, {*stamp, *stamp, *stamp}, notBefore, origin + 1000ns);
        RC_ASSERT(std::max(origin, notBefore) <= event.start);
        RC_ASSERT(event.start <= event.end);
        RC_ASSERT(event.end <= origin + 1000ns);
    }));
}

TEST(TraceLog, ForgetsTheOldest) {
    TraceLog log;
    for (JobId job = 1; job <= TraceLog::eventCapacity + 5; ++job) log.record(TraceEvent{.job = job});
    for (std::size_t run = 0; run < TraceLog::runCapacity + 5; ++run) log.record(RunReport{});
    EXPECT_EQ(log.events().size(), TraceLog::eventCapacity);
    EXPECT_EQ(log.events().front().job, 6U);
    EXPECT_EQ(log.runs().size(), TraceLog::runCapacity);
}

TEST(TraceLog, KnowsWhatTheHostHasDoneSinceTheLastRun) {
    TraceLog log;
    log.record(TraceEvent{.name = "orbit", .start = origin, .end = origin + 5s});
    log.record(TraceEvent{.name = "statistics", .start = origin + 5s, .end = origin + 5001ms});
    EXPECT_EQ(log.waitSinceLastRun(1s).value_or(HostWait()).span.name, "orbit");
    log.record(RunReport{.start = origin, .end = origin + 4500ms});
    EXPECT_FALSE(log.waitSinceLastRun(1s));

    log.clear();
    const HostSpan search(log, 7, "search");
    const HostWait wait = log.waitSinceLastRun(-1s).value_or(HostWait());
    EXPECT_TRUE(wait.underWay);
    EXPECT_EQ(wait.span.job, 7U);
    EXPECT_TRUE(log.events().empty());
}

TEST(Idle, IncludesWaitingInTheMiddleOfALease) {
    const DeviceShare device{.busy = 100ms,
                             .spent = {.kernel = 20ms, .transfer = 5ms, .simulatedDelay = 15ms}};
    EXPECT_DOUBLE_EQ(idleShare({.start = origin, .end = origin + 100ms}, device), 0.6);
}

TEST(Bottleneck, NamesTheLargestLossWithItsNumber) {
    const auto sentence = [](Duration busy, TimeSpent spent) {
        const DeviceShare working{.device = 0, .pieces = 1, .busy = 100ms, .spent = {.kernel = 100ms}};
        return findBottleneck(
                   {.start = origin,
                    .end = origin + 100ms,
                    .devices = {working, {.device = 1, .pieces = 1, .busy = busy, .spent = spent}}})
            .sentence;
    };
    using testing::MatchesRegex;
    EXPECT_THAT(sentence(100ms, {.kernel = 90ms}), MatchesRegex("Kernels.* 95 %.*"));
    EXPECT_THAT(sentence(20ms, {.kernel = 20ms}), MatchesRegex("Imbalance: device 1 .* 80 %.*"));
    EXPECT_THAT(sentence(100ms, {.kernel = 10ms}), MatchesRegex("Launch overhead.* 45 %.*"));
    EXPECT_THAT(sentence(100ms, {.kernel = 10ms, .transfer = 80ms}), MatchesRegex("Transfer.* 40 %.*"));
    EXPECT_THAT(sentence(10ms, {.kernel = 10ms, .compilation = 90ms}), MatchesRegex("Compilation.* 45 %.*"));
}

TEST(Bottleneck, AgreesWithTheRoofline) {
    const auto causeOf = [](Effort effort, const std::map<int, Ridge>& ridges) {
        const DeviceShare device{.pieces = 1, .busy = 100ms, .spent = {.kernel = 100ms, .effort = effort}};
        return findBottleneck({.start = origin, .end = origin + 100ms, .devices = {device}}, ridges).cause;
    };
    EXPECT_EQ(causeOf({.flops = 1, .bytes = 4}, {}), Cause::Memory);
    EXPECT_EQ(causeOf({.flops = 5000, .bytes = 8}, {}), Cause::Arithmetic);
    EXPECT_EQ(causeOf({.flops = 64, .bytes = 8}, {}), Cause::Kernels);
    const std::map<int, Ridge> measured{{0, {.floats = 10, .doubles = 5}}};
    EXPECT_EQ(causeOf({.flops = 64, .bytes = 8}, measured), Cause::Memory);
    EXPECT_EQ(causeOf({.flops = 64, .bytes = 8, .doubles = true}, measured), Cause::Arithmetic);
}

}  // namespace
}  // namespace mandelscope
