#pragma once

#include <optional>

#include <QTimer>
#include <QWidget>

#include "app/canvas/gestures.hpp"
#include "app/canvas/lane_heat.hpp"
#include "app/canvas/layers.hpp"
#include "app/canvas/point_probe.hpp"
#include "app/workspace/workspace.hpp"

namespace mandelscope {

/// The fractal, with its overlay and legend.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Workspace& workspace, QWidget* parent = nullptr);

    /// In the picture's pixels; empty when the pointer is elsewhere.
    [[nodiscard]] std::optional<Point> pointer() const { return pointer_; }
    /// Whether a zoom is still easing out, or a flight goes on.
    [[nodiscard]] bool moving() const { return gestures_.moving(); }

    [[nodiscard]] PointProbe& probe() { return probe_; }

    /// Qt tells a hidden widget nothing of its size, but the panels in front of it still want a frame.
    void resizeUnseen(QSize size);

signals:
    void pointerMoved();
    void painted();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void repaintWithin(Duration time);
    void passOnSize();
    void paintPictures(QPainter& painter, const QRect& dirty);
    /// The sharp picture, if it shows the present view.
    [[nodiscard]] const Picture* currentPicture() const;
    [[nodiscard]] const Tile* tileAt(Point position) const;
    [[nodiscard]] QString caption() const;
    void setPointer(std::optional<Point> pointer);

    Workspace& workspace_;
    Gestures gestures_;
    Layers layers_;
    LaneHeat lanes_;
    QTimer lateRepaint_;  ///< Gathers arriving tiles, so that showing them takes little of the CPU that
                          ///< computes them.
    QTimer settling_;     ///< Runs until the view has stood still for a moment.
    Instant lastMove_;
    bool framesAreQuick_ = false;  ///< The last move had its sharp picture within `quickFrame`.
    Duration paintTime_{};
    PointProbe probe_;
    std::optional<Point> pointer_;
};

}  // namespace mandelscope
