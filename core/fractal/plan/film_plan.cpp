#include "core/fractal/plan/film_plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

namespace mandelscope {
namespace {

constexpr double octavesOfGlide = 5;
constexpr double octavesBetweenKeys = 2;
constexpr double mostKeyIntervals = 256;

// The whole set, however the frame is shaped and turned.
View openingView(const Poster& last) {
    const View& target = last.scene.view;
    const View home = View().withOrientation(target.rotationDegrees(), target.mirrored());
    const double aspect = static_cast<double>(last.size.width) / last.size.height;
    const double turned = std::fmod(target.rotationDegrees(), 180) == 0 ? 1 : 1.25;
    return home.withLog2Span(home.log2Span() + std::log2(std::max(turned, 1.25 / aspect)));
}

double octavesOf(const Film& film) {
    return openingView(film.last).log2Span() - film.last.scene.view.log2Span();
}

/// A count that is typical of the picture.
double middleCount(const ColourRange& range) {
    return range.quantiles.counts.empty() ? range.low : range.quantiles.at(0.5);
}

// Whole turns would not show at density 1, but they do at others.
ColourRange withPhaseNear(ColourRange range, const ColourRange& neighbour) {
    const double count = middleCount(range);
    range.phase += std::round(neighbour.fittedPosition(count) - range.fittedPosition(count));
    return range;
}

}  // namespace

// The target glides to the middle of the picture during the first few octaves, and stays there.
View Film::viewAt(double progress) const {
    const View& target = last.scene.view;
    if (progress >= 1) return target;
    const View opening = openingView(last);
    View centred = target.withLog2Span(std::lerp(opening.log2Span(), target.log2Span(), progress));
    const double glided = progress * std::max(1.0, octavesOf(*this) / octavesOfGlide);
    if (glided >= 1) return centred;
    const Point middle = last.size.centre();
    const Point seenAt = target.mapTo(last.size, opening, last.size)(middle);
    const double away = 1 - glided * glided * (3 - 2 * glided);
    return centred.centredOn(
        {middle.x - away * (seenAt.x - middle.x), middle.y - away * (seenAt.y - middle.y)}, last.size);
}

void checkLimits(const Film& film) {
    checkLimits(film.last);
    if (film.frames < 1 || film.frames > mostFilmFrames)
        throw InputError(
            fmt::format("{} frames is outside the limits of 1 to {}", film.frames, mostFilmFrames));
}

Resolved FilmPlan::at(double progress) const {
    if (progress >= 1) return keys.back();
    const double place = progress * static_cast<double>(keys.size() - 1);
    const ColourRange& from = keys[static_cast<std::size_t>(place)].range;
    const Resolved& next = keys[static_cast<std::size_t>(place) + 1];
    const ColourRange& to = next.range;
    const double t = place - std::floor(place);

    ColourRange range{.low = std::lerp(from.low, to.low, t),
                      .scale = from.scale * std::pow(to.scale / from.scale, t),
                      .quantiles = from.quantiles.counts.empty() ? to.quantiles : from.quantiles};
    const double pivot = middleCount(from);
    range.phase =
        std::lerp(from.fittedPosition(pivot), to.fittedPosition(pivot), t) - range.fittedPosition(pivot);
    if (range.quantiles.counts.size() == to.quantiles.counts.size()) {
        for (std::size_t knot = 0; double& count : range.quantiles.counts)
            count = std::lerp(count, to.quantiles.counts[knot++], t);
    }
    return {next.limit, range};
}

FilmPlan planFilm(Job& job, const Film& film) {
    checkLimits(film);
    const double wanted =
        std::min({std::ceil(octavesOf(film) / octavesBetweenKeys), film.frames - 1.0, mostKeyIntervals});
    const auto intervals = static_cast<std::size_t>(std::max(1.0, wanted));
    FilmPlan plan{std::vector<Resolved>(intervals + 1)};
    const Poster& last = film.last;

    // From the end, so that one reference orbit serves all and the colours lead up to those of the place.
    Renderer renderer;
    for (std::size_t key = intervals + 1; key-- > 0;) {
        job.setStage(fmt::format("First pass, {} of {}", intervals + 1 - key, intervals + 1));
        const View view = film.viewAt(static_cast<double>(key) / static_cast<double>(intervals));
        const Scene scene =
            key < intervals ? Scene{view, last.scene.iterations, last.scene.look} : last.scene;
        Resolved& resolved = plan.keys[key] = resolve(job, renderer, scene, last.size, last.settings);
        if (key == intervals) continue;
        const ColourRange& later = plan.keys[key + 1].range;
        resolved.range = withPhaseNear(later.following(resolved.range.quantiles), later);
    }
    // A limit that fell would turn pixels black again.
    for (std::size_t key = 1; key <= intervals; ++key)
        plan.keys[key].limit = std::max(plan.keys[key].limit, plan.keys[key - 1].limit);
    return plan;
}

FilmRenderers::FilmRenderers(Film film, const FilmPlan& plan)
    : film_(std::move(film)), highestLimit_(plan.keys.back().limit) {}

Renderer& FilmRenderers::forView(Job& job, const View& view) {
    const Poster& last = film_.last;
    const View& target = last.scene.view;
    // Frames of the glide are shallow, so an orbit of their own costs little.
    if (view.re() != target.re() || view.im() != target.im()) return single_.emplace();
    if (shared_) return *shared_;

    // One pixel of the deepest frame takes the orbit as far as any frame will need it.
    const TileOrder onePixel{.cut = [](const SplitPlan&) { return std::vector<TileRect>{{{0, 0, 1, 1}}}; },
                             .deliver = [](auto&&...) {},
                             .run = {.rehearsal = true}};
    shared_.emplace().render(job, {target, last.size, highestLimit_}, last.settings, onePixel);
    return *shared_;
}

}  // namespace mandelscope
