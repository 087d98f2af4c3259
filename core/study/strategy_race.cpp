#include "core/study/strategy_race.hpp"

#include <algorithm>

#include "core/fractal/plan/comparison.hpp"
#include "core/study/subject.hpp"
#include "core/trace/bottleneck.hpp"

namespace mandelscope {

StrategyRace raceStrategies(Job& job, const TraceLog& trace, ExploreRequest request,
                            std::array<Strategy, 2> strategies, Duration allowance) {
    constexpr std::size_t rounds = 3;
    job.setStage("Sizing up");
    Renderer renderer;
    request.scene =
        resolve(job, renderer, request.scene, request.size, request.settings).keptIn(request.scene);
    const FrameSpec frame = frameOf(job, renderer, request.scene, request.size, request.settings);
    request.size = affordableSize(job, renderer, frame, request.settings, allowance);
    request.settings = scaledDown(request.settings, frame.size, request.size);
    request.focus = request.size.centre();

    Explorer explorer;
    const auto runUnder = [&](Strategy strategy) {
        Runner runner{strategy};
        request.settings.strategy = strategy;
        ++request.epoch;
        explorer.show(job, request,
                      [&](std::shared_ptr<const Picture> picture) { runner.picture = std::move(picture); });
        const RunReport& run = runner.run();
        runner.events = trace.events();
        std::erase_if(runner.events, [&](const TraceEvent& event) {
            return event.lane == hostLane || !isPartOf(run, event);
        });
        return runner;
    };
    job.setStage("Warming up");
    runUnder(Strategy::Interleaved);
    std::array<std::vector<Runner>, 2> runs;
    for (std::size_t turn = 0; turn < 2 * rounds; ++turn) {
        job.setStage("Run " + std::to_string(turn + 1) + " of " + std::to_string(2 * rounds));
        runs.at(turn % 2).push_back(runUnder(strategies.at(turn % 2)));
    }
    for (std::vector<Runner>& own : runs)
        std::ranges::sort(own, {}, [](const Runner& runner) { return runner.run().wall(); });
    return {runs[0][rounds / 2], runs[1][rounds / 2]};
}

}  // namespace mandelscope
