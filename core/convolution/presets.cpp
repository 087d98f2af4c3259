#include "core/convolution/presets.hpp"

#include <cmath>
#include <random>
#include <utility>

#include <fmt/core.h>

namespace mandelscope::convolution {
namespace {

Filter gaussian(double sigma) {
    const auto radius = static_cast<int>(std::ceil(3 * sigma));
    Grid<double> weights({2 * radius + 1, 2 * radius + 1});
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) {
            weights.at(x + radius, y + radius) = std::exp(-(x * x + y * y) / (2 * sigma * sigma));
        }
    }
    return Filter(std::move(weights)).normalised();
}

Filter unsharp(double sigma) {
    Grid<double> weights = gaussian(sigma).weights();
    for (double& weight : weights.cells()) weight = -weight;
    weights.at(weights.size().width / 2, weights.size().height / 2) += 2;
    return Filter(std::move(weights));
}

Filter motion(int length) {
    Grid<double> weights({length, length});
    for (int i = 0; i < length; ++i) weights.at(i, i) = 1.0 / length;
    return Filter(std::move(weights));
}

void checkParameter(Preset preset, double value) {
    const PresetParameter& wanted = parameterOf(preset);
    const std::string_view name = nameOf(presetNames, preset);
    if (wanted.name.empty()) throw InputError(fmt::format("the filter '{}' takes no number", name));
    if (value >= wanted.least && value <= wanted.most && (!wanted.whole || value == std::floor(value)))
        return;
    throw InputError(fmt::format("the {} of '{}' must be {}from {} to {}, not {}", wanted.name, name,
                                 wanted.whole ? "a whole number " : "", wanted.least, wanted.most, value));
}

template <typename T>
Grid<T> noise(Size size, T from, T to) {
    std::minstd_rand random(static_cast<unsigned>(size.width));
    const T step = (to - from) / static_cast<T>(std::minstd_rand::max());
    Grid<T> grid(size);
    for (T& cell : grid.cells()) cell = from + step * static_cast<T>(random());
    return grid;
}

}  // namespace

const PresetParameter& parameterOf(Preset preset) {
    return std::ranges::find(presetNames, preset, &PresetRow::value)->parameter;
}

Filter presetFilter(Preset preset, std::optional<double> parameter) {
    if (parameter) checkParameter(preset, *parameter);
    const double value = parameter.value_or(parameterOf(preset).usual);
    const auto side = static_cast<int>(value);
    // Written for true convolution, which turns them round: Sobel's is positive where the picture rises.
    switch (preset) {
        case Preset::Box:
            return Filter(Grid<double>({side, side}, 1)).normalised();
        case Preset::Gaussian:
            return gaussian(value);
        case Preset::Sharpen:
            return Filter::ofRows({{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}});
        case Preset::Unsharp:
            return unsharp(value);
        case Preset::Sobel:
            return Filter::ofRows({{1, 0, -1}, {2, 0, -2}, {1, 0, -1}});
        case Preset::SobelY:
            return Filter::ofRows({{1, 2, 1}, {0, 0, 0}, {-1, -2, -1}});
        case Preset::Laplacian:
            return Filter::ofRows({{0, 1, 0}, {1, -4, 1}, {0, 1, 0}});
        case Preset::Emboss:
            return Filter::ofRows({{-2, -1, 0}, {-1, 1, 1}, {0, 1, 2}});
        case Preset::Motion:
            break;
    }
    return motion(side);
}

Filter testFilter(Size size) {
    return Filter(noise(size, -0.5, 1.0));
}

Grid<float> testPlane(Size size) {
    return noise(size, 0.0F, 1.0F);
}

}  // namespace mandelscope::convolution
