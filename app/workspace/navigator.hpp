#pragma once

#include <deque>
#include <optional>

#include <QElapsedTimer>
#include <QObject>
#include <QVariantAnimation>

#include "core/fractal/plan/resolve.hpp"

namespace mandelscope {

/// Where the user is, how it is coloured, and the way back.
class Navigator : public QObject {
    Q_OBJECT

public:
    explicit Navigator(QObject* parent = nullptr);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const View& view() const { return scene_.view; }
    /// The picture's size in device pixels, and the position in it that matters most to the user.
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Point focus() const { return focus_.value_or(size_.centre()); }
    /// Changes whenever the place was reached by a jump, not by moving.
    [[nodiscard]] std::uint64_t journey() const { return journey_; }

    /// A step of a gesture. Steps in quick succession are one entry of the history.
    void moveTo(const View& view, std::optional<Point> focus = {});
    /// A further step of the last move, however long ago that was.
    void moveOn(const View& view, std::optional<Point> focus = {});
    void jumpTo(const Scene& scene);
    /// Jumps, keeping the colouring and the iteration setting.
    void jumpTo(const View& view);
    /// Zooms there on its own, until it arrives or the user moves.
    void flyTo(const View& target);
    void stopFlying() { flight_.stop(); }
    [[nodiscard]] bool flying() const { return flight_.state() == QAbstractAnimation::Running; }
    /// The whole set, in the present picture's shape.
    [[nodiscard]] View homeView() const;
    void home() { jumpTo(homeView()); }

    void back() { travel(past_, future_); }
    void forward() { travel(future_, past_); }
    [[nodiscard]] bool canGoBack() const { return !past_.empty(); }
    [[nodiscard]] bool canGoForward() const { return !future_.empty(); }

    void setIterations(std::optional<std::uint32_t> iterations);
    void setLook(const Look& look);
    void setSize(Size size);
    /// Notes the limit and the colours that the view is shown with, so that it can be seen again just so.
    void noteResolved(const Resolved& resolved) { scene_ = resolved.keptIn(scene_); }

signals:
    void changed();

private:
    void remember();
    void travel(std::deque<Scene>& from, std::deque<Scene>& to);
    void arrive(Scene scene);
    void flyOn(double progress);

    Scene scene_;
    Size size_;
    std::optional<Point> focus_;
    std::uint64_t journey_ = 0;
    std::deque<Scene> past_;
    std::deque<Scene> future_;
    QElapsedTimer sinceLastMove_;
    QVariantAnimation flight_;
    View flightStart_;
    View flightTarget_;
};

}  // namespace mandelscope
