#include "core/convolution/reference.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "core/convolution/image.hpp"
#include "core/convolution/presets.hpp"

namespace mandelscope::convolution {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Plane planeOf(Size size, const std::vector<float>& cells) {
    return Plane({cells.data(), size, size.width});
}

std::vector<double> referenceOf(const Plane& source, const Request& request) {
    const Size size = request.resultSize(source.size());
    std::vector<double> sums;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) sums.push_back(neighbourhoodOf(source, request, x, y).sum);
    }
    return sums;
}

// With powers of ten as weights, each sum's digits spell out the pixels that it saw.
TEST(ConvolutionReference, SeesTheRightPixelsBeyondEachBorder) {
    for (const bool across : {true, false}) {
        const Plane source = planeOf(across ? Size{3, 1} : Size{1, 3}, {1, 2, 3});
        const Filter digits = across ? Filter::ofRows({{1, 10, 100, 1000, 10000}})
                                     : Filter::ofRows({{1}, {10}, {100}, {1000}, {10000}});
        EXPECT_THAT(referenceOf(source, {digits, Border::Clamp}), ElementsAre(11123, 11233, 12333));
        EXPECT_THAT(referenceOf(source, {digits, Border::Mirror}), ElementsAre(32123, 21232, 12321));
        EXPECT_THAT(referenceOf(source, {digits, Border::Wrap}), ElementsAre(23123, 31231, 12312));
        EXPECT_THAT(referenceOf(source, {digits, Border::Zero}), ElementsAre(123, 1230, 12300));
        EXPECT_THAT(referenceOf(source, {digits, Border::Zero, true}), ElementsAre(32100, 3210, 321));
    }
    const Filter wide = Filter::ofRows({{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6}});
    const Plane two = planeOf({2, 1}, {1, 2});
    EXPECT_THAT(referenceOf(two, {wide, Border::Mirror}), ElementsAre(2121212, 1212121));
    EXPECT_THAT(referenceOf(planeOf({1, 1}, {7}), {wide, Border::Mirror}), ElementsAre(7777777));
    EXPECT_THAT([&] { referenceOf(two, {wide, Border::Valid}); },
                ThrowsMessage<InputError>(HasSubstr("leaves nothing of a 2x1 picture under a 7x1 filter")));
}

// These are the results of scipy.ndimage's convolve and correlate.
TEST(ConvolutionReference, CentresAnEvenFilterAsSciPyDoes) {
    for (const bool across : {true, false}) {
        const Plane source = planeOf(across ? Size{5, 1} : Size{1, 5}, {1, 2, 3, 4, 5});
        const Filter four =
            across ? Filter::ofRows({{1, 10, 100, 1000}}) : Filter::ofRows({{1}, {10}, {100}, {1000}});
        const Filter two = across ? Filter::ofRows({{1, 10}}) : Filter::ofRows({{1}, {10}});
        EXPECT_THAT(referenceOf(source, {four, Border::Zero}), ElementsAre(123, 1234, 2345, 3450, 4500));
        EXPECT_THAT(referenceOf(source, {four, Border::Zero, true}),
                    ElementsAre(2100, 3210, 4321, 5432, 543));
        EXPECT_THAT(referenceOf(source, {two, Border::Clamp}), ElementsAre(12, 23, 34, 45, 55));
        EXPECT_THAT(referenceOf(source, {two, Border::Clamp, true}), ElementsAre(11, 21, 32, 43, 54));
    }
}

TEST(ConvolutionReference, ConvolvesAnImpulseIntoTheFilterItself) {
    const Filter filter = Filter::ofRows({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
    const Plane impulse = planeOf({3, 3}, {0, 0, 0, 0, 1, 0, 0, 0, 0});
    EXPECT_THAT(referenceOf(impulse, {filter, Border::Zero}), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9));
    EXPECT_THAT(referenceOf(impulse, {filter, Border::Zero, true}), ElementsAre(9, 8, 7, 6, 5, 4, 3, 2, 1));

    // 9x1 + 8x2 + 7x3 + 6x5 + 5x6 + 4x7 + 3x9 + 2x10 + 1x11, and then each pixel is one more.
    const Plane ramp = planeOf({4, 3}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
    EXPECT_THAT(referenceOf(ramp, {filter, Border::Valid}), ElementsAre(192, 237));
    EXPECT_THAT(referenceOf(ramp, {presetFilter(Preset::Sobel), Border::Valid}), ElementsAre(8, 8));
    EXPECT_THAT(referenceOf(ramp, {presetFilter(Preset::SobelY), Border::Valid}), ElementsAre(32, 32));
}

TEST(ConvolutionReference, CatchesOneWrongPixel) {
    const Plane source({200, 100}, 2);
    const Request request{Filter::ofRows({{1, -3, 4}})};
    EXPECT_DOUBLE_EQ(toleranceFor(request.filter, 2), 1.6e-4);
    EXPECT_NEAR(toleranceFor(presetFilter(Preset::Box, 17), 1), 289.0 / 16777216, 1e-15);
    Plane result(source.size(), 4);
    EXPECT_EQ(errorInTolerances(source, result, request), 0);
    result.at(77, 31) += 3.2e-4F;
    EXPECT_NEAR(errorInTolerances(source, result, request), 2, 0.01);
    result.at(199, 99) = std::nanf("");
    EXPECT_THROW(verify(source, result, request), std::runtime_error);
}

TEST(ConvolutionFilter, RefusesWhatIsRaggedOrTooLarge) {
    const auto refuses = [](const std::string& why) { return ThrowsMessage<InputError>(HasSubstr(why)); };
    EXPECT_THAT([] { Filter::ofRows({{1}, {2, 3}, {4}}); }, refuses("row 2"));
    EXPECT_THAT([] { Filter::ofRows({{1}, {std::nan("")}, {4}}); }, refuses("row 2, column 1"));
    EXPECT_THAT([] { testFilter({131, 1}); }, refuses("the limit is 129"));
    EXPECT_THAT([] { presetFilter(Preset::Box, 4.5); }, refuses("a whole number"));
    EXPECT_THAT([] { presetFilter(Preset::Sobel, 4); }, refuses("takes no number"));
    EXPECT_THAT([] { checkPictureSize(16385, 16384); }, refuses("268435456"));
    EXPECT_EQ(presetFilter(Preset::Gaussian, parameterOf(Preset::Gaussian).most).size(), (Size{129, 129}));
}

TEST(ConvolutionFilter, KnowsItsFactorsAndItsSum) {
    const auto sobel = presetFilter(Preset::Sobel).factors();
    ASSERT_TRUE(sobel);
    EXPECT_EQ(sobel->column, Filter::ofRows({{0.5}, {1}, {0.5}}));
    EXPECT_EQ(sobel->row, Filter::ofRows({{2, 0, -2}}));
    EXPECT_FALSE(Filter::ofRows({{1, 2, 1}, {2, 4, 2}, {1, 2, 1.001}}).factors());
    for (const PresetRow& preset : presetNames) {
        const Filter filter = presetFilter(preset.value);
        const bool findsEdges = preset.name.starts_with("sobel") || preset.value == Preset::Laplacian;
        EXPECT_EQ(filter.sumsToZero(), findsEdges) << preset.name;
        EXPECT_NEAR(filter.sum(), findsEdges ? 0 : 1, 1e-12) << preset.name;
    }
    const Grid<double> bell = presetFilter(Preset::Gaussian, 2).weights();
    EXPECT_DOUBLE_EQ(bell.at(8, 6) / bell.at(6, 6), std::exp(-0.5));
    EXPECT_EQ(Filter::ofRows({{1, 2, 1}}).normalised(), Filter::ofRows({{0.25, 0.5, 0.25}}));
    EXPECT_EQ(Filter::ofRows({{4, 0, -4}}).normalised(), Filter::ofRows({{1, 0, -1}}));
    EXPECT_EQ(Filter::ofRows({{1, 2, 3}}).resized({1, 3}), Filter::ofRows({{0}, {2}, {0}}));
}

TEST(ConvolutionImage, GuessesTheWhiteOfAnArray) {
    const auto imageOf = [](const std::vector<float>& cells) {
        return Image::ofArray(std::make_shared<Planes>(Planes{planeOf({2, 1}, cells)}));
    };
    EXPECT_EQ(imageOf({0, 0.5}).brightnessOf(0.5), 0.5);
    EXPECT_EQ(imageOf({200, INFINITY}).white, 255);
    EXPECT_EQ(imageOf({0, 300}).white, 65535);
    EXPECT_EQ(imageOf({-1e6, 3}).brightnessOf(0), 0.5);
    EXPECT_EQ(imageOf({-1e6, 3}).brightnessOf(-1e6), 0);
}

}  // namespace
}  // namespace mandelscope::convolution
