#include "core/fractal/plan/explorer.hpp"

#include <gtest/gtest.h>

#include "tests/support/test_engine.hpp"

namespace mandelscope {
namespace {

class Exploring : public testing::Test {
protected:
    std::vector<std::shared_ptr<const Picture>> show() {
        std::vector<std::shared_ptr<const Picture>> pictures;
        engine.trace().clear();
        engine.await([&](Job& job) {
            explorer.show(job, request, [&](auto picture) { pictures.push_back(std::move(picture)); });
        });
        return pictures;
    }

    double pixelsComputed(const char* label) {
        double pixels = 0;
        for (const RunReport& run : engine.trace().runs()) pixels += run.label == label ? run.weight() : 0;
        return pixels;
    }

    Engine engine;
    Explorer explorer;
    ExploreRequest request{
        .view = View("-0.75", "0", "2"), .size = {640, 512}, .iterations = 500, .focus = {600, 40}};
};

TEST_F(Exploring, ShowsAPreviewAndThenSharpTilesFromTheFocusOutwards) {
    request.settings.devices = {0};
    const auto pictures = show();
    EXPECT_TRUE(pictures.front()->preview && pictures.front()->complete);
    EXPECT_TRUE(!pictures.back()->preview && pictures.back()->complete);
    EXPECT_TRUE(pictures.back()->tiles.front().rect.contains(request.focus));
    EXPECT_TRUE(pictures.back()->tiles.back().rect.contains({0, 511}));
    EXPECT_EQ(pixelsComputed("frame"), 640 * 512);
}

TEST_F(Exploring, TheOpeningFrameStartsWhenEveryDeviceHasItsKernel) {
    const RunReport run = show().back()->report->run;
    int builds = 0;
    for (const TraceEvent& event : engine.trace().events()) {
        if (event.activity != Activity::Compilation || !event.name.starts_with("fractal/")) continue;
        EXPECT_LE(event.end, run.start) << event.name;
        ++builds;
    }
    EXPECT_GT(builds, 0);
    for (const DeviceShare& share : run.devices) EXPECT_EQ(share.spent.compilation, Duration::zero());
}

TEST_F(Exploring, APanComputesOnlyWhatItUncoversAndLeavesNoSeam) {
    show();
    request.view = request.view.centredOn({320 + 10, 256}, request.size);
    const CountGrid panned = show().back()->counts();
    EXPECT_EQ(pixelsComputed("pan"), 64 * 512);
    EXPECT_EQ(pixelsComputed("frame"), 0);
    request.view = request.view.centredOn({320 + 10, 256}, request.size);
    show();
    EXPECT_EQ(pixelsComputed("pan"), 0);

    // Pixels are 2^-8 wide here, so a fresh frame has the very same points.
    request.view = request.view.centredOn({320 - 10, 256}, request.size);
    ++request.epoch;
    const CountGrid fresh = show().back()->counts();
    EXPECT_TRUE(std::ranges::equal(panned.cells(), fresh.cells(), {}, &Count::iteration, &Count::iteration));
}

TEST_F(Exploring, AntiAliasesAtRestAndRecoloursWithoutIterating) {
    const PixelGrid sharp = show().back()->pixels();
    std::shared_ptr<const Picture> refined;
    engine.await(
        [&](Job& job) { explorer.refine(job, [&](auto picture) { refined = std::move(picture); }); });
    EXPECT_FALSE(refined->pixels() == sharp);

    request.look.palette = builtInPalette("ember");
    const auto recoloured = show().back();
    EXPECT_FALSE(recoloured->pixels() == refined->pixels());
    EXPECT_EQ(recoloured->tiles.front().fineCounts, refined->tiles.front().fineCounts);
    EXPECT_TRUE(engine.trace().runs().empty());
}

}  // namespace
}  // namespace mandelscope
