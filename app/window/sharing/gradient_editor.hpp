#pragma once

#include <QWidget>

#include "core/colour/palette.hpp"

namespace mandelscope {

/// A palette as a strip with a handle for each stop. Drag a handle or move it with Shift and the arrows;
/// double-click or press Insert to add one, Enter to choose its colour, Delete to remove it.
class GradientEditor : public QWidget {
    Q_OBJECT

public:
    explicit GradientEditor(QWidget* parent = nullptr);

    [[nodiscard]] const Palette& gradient() const { return gradient_; }
    void setGradient(const Palette& gradient);

    /// These work on the selected stop.
    [[nodiscard]] Pixel colour() const { return gradient_.stops[selected_].colour; }
    void setColour(Pixel colour);
    void addStopAfter();
    void removeStop();
    void reverse();

    [[nodiscard]] QSize sizeHint() const override {
        return {26 * fontMetrics().height(), 4 * fontMetrics().height()};
    }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    void edited();
    void colourWanted();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QRectF strip() const;
    [[nodiscard]] double xOf(double position) const;
    [[nodiscard]] double positionAt(double x) const;
    void paintHandle(QPainter& painter, std::size_t stop) const;
    void insert(ColourStop stop);
    void moveStopTo(double position);
    void changed();

    Palette gradient_ = builtInPalettes().front();
    std::size_t selected_ = 0;
    bool holding_ = false;
};

}  // namespace mandelscope
