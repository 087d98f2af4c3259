#pragma once

#include <random>

#include <QElapsedTimer>
#include <QTimer>

#include "app/workspace/workspace.hpp"

namespace mandelscope {

/// Zooms along the set's edge on its own, as fast as sharp frames come. Where they get too dear or the edge
/// is lost, it flies home and takes another way. Any move by the user ends it.
class Autopilot : public QObject {
    Q_OBJECT

public:
    Autopilot(Workspace& workspace, QWidget& canvas);

    [[nodiscard]] bool running() const { return ticks_.isActive(); }
    void setRunning(bool running);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void beginDive();
    void aimIn(const Picture& picture);
    void tick();
    void turnBack();

    Workspace& workspace_;
    Navigator& navigator_;
    QTimer ticks_;
    QElapsedTimer sinceTick_;
    QElapsedTimer sinceAim_;
    QElapsedTimer sinceSharp_;
    std::mt19937 random_{std::random_device()()};
    View expected_;               ///< Any other view is the user's doing.
    std::optional<View> target_;  ///< Only its centre counts.
    Point steering_;              ///< Follows the target across the picture, smoothly.
    double octavesPerSecond_ = 0;
    bool returning_ = false;
    bool hasMoved_ = false;
};

}  // namespace mandelscope
