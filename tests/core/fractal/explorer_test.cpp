#include "core/fractal/plan/explorer.hpp"

#include <gtest/gtest.h>

#include "core/fractal/plan/poster.hpp"
#include "tests/core/fractal/views.hpp"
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

    std::shared_ptr<const Picture> refine() {
        std::shared_ptr<const Picture> refined;
        engine.await(
            [&](Job& job) { explorer.refine(job, [&](auto picture) { refined = std::move(picture); }); });
        return refined;
    }

    /// Of the scene as the picture has resolved it.
    PixelGrid posterOf(const Picture& picture, int samples) {
        const Poster poster{picture.resolved->keptIn(request.scene), request.size, {.jittered = samples}};
        return engine.await([&](Job& job) { return drawThumbnail(job, poster); });
    }

    double pixelsComputed(const char* label) {
        double pixels = 0;
        for (const RunReport& run : engine.trace().runs()) pixels += run.label == label ? run.weight() : 0;
        return pixels;
    }

    Engine engine;
    Explorer explorer;
    ExploreRequest request{.scene = {View("-0.75", "0", "2"), 500}, .size = {640, 512}, .focus = {600, 40}};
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
    request.scene.view = request.scene.view.centredOn({320 + 10, 256}, request.size);
    const CountGrid panned = show().back()->counts();
    EXPECT_EQ(pixelsComputed("pan"), 64 * 512);
    EXPECT_EQ(pixelsComputed("frame"), 0);
    request.scene.view = request.scene.view.centredOn({320 + 10, 256}, request.size);
    show();
    EXPECT_EQ(pixelsComputed("pan"), 0);

    // Pixels are 2^-8 wide here, so a fresh frame has the very same points.
    request.scene.view = request.scene.view.centredOn({320 - 10, 256}, request.size);
    ++request.epoch;
    const CountGrid fresh = show().back()->counts();
    EXPECT_TRUE(std::ranges::equal(panned.cells(), fresh.cells(), {}, &Count::iteration, &Count::iteration));
}

TEST_F(Exploring, AntiAliasesAtRestAndRecoloursWithoutIterating) {
    const auto sharp = show().back();
    EXPECT_FALSE(refine()->pixels() == sharp->pixels());
    EXPECT_EQ(refine(), nullptr);

    request.scene.look.palette = builtInPalette("ember");
    const auto recoloured = show().back();
    EXPECT_EQ(recoloured->tiles.front().field, sharp->tiles.front().field);
    for (const TraceEvent& event : engine.trace().events()) EXPECT_NE(event.name, "tuned");
    EXPECT_TRUE(recoloured->pixels() == posterOf(*recoloured, 1));
}

TEST_F(Exploring, TheScreenIsThePosterInEveryLookAndAtEveryNumberOfSamples) {
    request = {.scene = {seahorse("1e-25")},
               .size = {96, 70},
               .settings = {.tileSize = 20},
               .focus = {48, 35},
               .samples = 20};
    const std::vector<Look> looks{{.relief = 1},
                                  {.layers = {Layer::of(Source::Lines), Layer::of(Source::Light)}}};
    for (const Look& look : looks) {
        request.scene.look = look;
        const auto sharp = show().back();
        EXPECT_EQ(channelsOf(*sharp->tiles.front().field).size(), look.layers.empty() ? 0U : 2U);
        EXPECT_TRUE(sharp->pixels() == posterOf(*sharp, 1));
        EXPECT_TRUE(refine()->pixels() == posterOf(*sharp, 20));
    }
}

TEST_F(Exploring, AHistogramChosenAfterZoomingIsThatOfThePresentView) {
    request.scene = {seahorse("1e-2")};
    show();
    request.scene.view = seahorse("8e-3");
    request.scene = show().back()->resolved->keptIn(request.scene);
    request.scene.look.mapping = Mapping::Histogram;
    const auto picture = show().back();
    const double middle = picture->shading->range().quantiles.at(0.5);
    const CountGrid counts = picture->counts();
    const auto below = std::ranges::count_if(
        counts.cells(), [&](Count count) { return count.escaped() && count.smooth() < middle; });
    EXPECT_NEAR(static_cast<double>(below) /
                    static_cast<double>(std::ranges::count_if(counts.cells(), &Count::escaped)),
                0.5, 0.02);
    EXPECT_TRUE(picture->pixels() == posterOf(*picture, 1));
}

}  // namespace
}  // namespace mandelscope
