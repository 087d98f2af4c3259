#include "app/workspace/navigator.hpp"

#include <algorithm>
#include <complex>
#include <numbers>
#include <utility>

namespace mandelscope {
namespace {

// A stretch comes round in half a turn, so it is mixed as an arrow at twice its angle.
Stretch stretchBetween(Stretch from, Stretch to, double progress) {
    constexpr double radians = std::numbers::pi / 90;
    const auto arrow = [](Stretch stretch) {
        return stretch.octaves * std::polar(1.0, stretch.angleDegrees * radians);
    };
    const std::complex<double> mixed = (1 - progress) * arrow(from) + progress * arrow(to);
    return from == to ? to
                      : Stretch{std::arg(mixed) / radians, std::min(std::abs(mixed), Stretch::mostOctaves)};
}

}  // namespace

Navigator::Navigator(QObject* parent) : QObject(parent) {
    flight_.setStartValue(0.0);
    flight_.setEndValue(1.0);
    flight_.setEasingCurve(QEasingCurve::InOutSine);
    connect(&flight_, &QVariantAnimation::valueChanged, this, [this](const QVariant& progress) {
        if (flying()) flyOn(progress.toDouble());
    });
}

void Navigator::remember() {
    constexpr std::size_t longestHistory = 200;
    if (past_.size() == longestHistory) past_.pop_front();
    past_.push_back(scene_);
    future_.clear();
}

void Navigator::moveTo(const View& view, std::optional<Point> focus) {
    constexpr int pauseMilliseconds = 600;
    if (view == scene_.view) return;
    if (!sinceLastMove_.isValid() || sinceLastMove_.hasExpired(pauseMilliseconds)) remember();
    moveOn(view, focus);
}

void Navigator::moveOn(const View& view, std::optional<Point> focus) {
    stopFlying();
    sinceLastMove_.start();
    scene_.view = view;
    scene_.forgetResolved();
    focus_ = focus;
    emit changed();
}

void Navigator::arrive(Scene scene) {
    stopFlying();
    sinceLastMove_.invalidate();
    scene_ = std::move(scene);
    focus_.reset();
    ++journey_;
    emit changed();
}

void Navigator::jumpTo(const Scene& scene) {
    if (scene.view != scene_.view) remember();
    arrive(scene);
}

void Navigator::jumpTo(const View& view) {
    jumpTo(Scene{view, scene_.iterations, scene_.look});
}

View Navigator::homeView() const {
    // In a tall window the usual span would cut off the set's ends.
    const double aspect = size_.height > 0 ? static_cast<double>(size_.width) / size_.height : 2;
    const View whole = View::home(view().formula());
    return aspect >= 1.1 ? whole : whole.zoomedAt(size_.centre(), size_, aspect / 1.1);
}

void Navigator::travel(std::deque<Scene>& from, std::deque<Scene>& to) {
    if (from.empty()) return;
    Scene next = std::move(from.back());
    from.pop_back();
    to.push_back(scene_);
    next.look = scene_.look;
    arrive(std::move(next));
}

void Navigator::flyTo(const View& target) {
    stopFlying();
    remember();
    sinceLastMove_.invalidate();
    flightStart_ = scene_.view;
    flightTarget_ = target;
    const double octaves = std::abs(target.log2Span() - flightStart_.log2Span());
    flight_.setDuration(static_cast<int>(std::clamp(800 + 120 * octaves, 800.0, 6000.0)));
    flight_.start();
}

// The target glides to the middle of the picture while the span changes at an even rate.
void Navigator::flyOn(double progress) {
    const Point middle = size_.centre();
    const Point seenAt = flightTarget_.mapTo(size_, flightStart_, size_)(middle);
    const double away = std::pow(1 - progress, 3);
    const auto offset = [&](double pixels) {
        return std::isfinite(pixels) ? away * std::clamp(pixels, -1e4, 1e4) : 0;
    };
    const Point shift{offset(seenAt.x - middle.x), offset(seenAt.y - middle.y)};
    const double log2Span = std::lerp(flightStart_.log2Span(), flightTarget_.log2Span(), progress);
    const Stretch stretch = stretchBetween(flightStart_.stretch(), flightTarget_.stretch(), progress);
    scene_.view = progress >= 1 ? flightTarget_
                                : flightTarget_.withStretch(stretch).withLog2Span(log2Span).centredOn(
                                      {middle.x - shift.x, middle.y - shift.y}, size_);
    scene_.forgetResolved();
    focus_ = Point{middle.x + shift.x, middle.y + shift.y};
    emit changed();
}

void Navigator::setIterations(std::optional<std::uint32_t> iterations) {
    if (std::exchange(scene_.iterations, iterations) == iterations) return;
    scene_.forgetResolved();
    emit changed();
}

void Navigator::setLook(const Look& look) {
    if (std::exchange(scene_.look, look) != look) emit changed();
}

void Navigator::setSize(Size size) {
    if (std::exchange(size_, size) == size) return;
    focus_.reset();
    emit changed();
}

}  // namespace mandelscope
