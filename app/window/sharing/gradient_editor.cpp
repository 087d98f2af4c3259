#include "app/window/sharing/gradient_editor.hpp"

#include <algorithm>
#include <cmath>

#include <QKeyEvent>
#include <QPainter>

#include "app/files/locations/formats.hpp"
#include "app/widgets/images.hpp"

namespace mandelscope {
namespace {

constexpr double handleRadius = 7;

}  // namespace

GradientEditor::GradientEditor(QWidget* parent) : QWidget(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Gradient"));
    setToolTip(
        tr("Drag a handle to move it. Double-click one for its colour, or elsewhere to add one.\n"
           "Keys: arrows select, Shift+arrows move, Enter, Insert and Delete."));
}

void GradientEditor::setGradient(const Palette& gradient) {
    gradient_ = gradient;
    selected_ = std::min(selected_, gradient_.stops.size() - 1);
    update();
}

void GradientEditor::changed() {
    gradient_.name = "Custom";
    update();
    emit edited();
}

void GradientEditor::setColour(Pixel colour) {
    if (std::exchange(gradient_.stops[selected_].colour, colour) != colour) changed();
}

void GradientEditor::insert(ColourStop stop) {
    std::vector<ColourStop>& stops = gradient_.stops;
    if (stops.size() == mostColourStops) return;
    stop.position = std::clamp(std::round(stop.position * 1000) / 1000, 0.0, 0.999);
    const auto after = std::ranges::upper_bound(stops, stop.position, {}, &ColourStop::position);
    selected_ = static_cast<std::size_t>(after - stops.begin());
    stops.insert(after, stop);
    changed();
}

void GradientEditor::addStopAfter() {
    const std::vector<ColourStop>& stops = gradient_.stops;
    const double next =
        selected_ + 1 < stops.size() ? stops[selected_ + 1].position : 1 + stops.front().position;
    const double between = std::fmod((stops[selected_].position + next) / 2, 1);
    insert({between, gradient_.at(between)});
}

void GradientEditor::moveStopTo(double position) {
    const Pixel moved = colour();
    gradient_.stops.erase(gradient_.stops.begin() + static_cast<std::ptrdiff_t>(selected_));
    insert({position, moved});
}

void GradientEditor::removeStop() {
    if (gradient_.stops.size() == 1) return;
    gradient_.stops.erase(gradient_.stops.begin() + static_cast<std::ptrdiff_t>(selected_));
    selected_ = std::min(selected_, gradient_.stops.size() - 1);
    changed();
}

void GradientEditor::reverse() {
    std::vector<ColourStop>& stops = gradient_.stops;
    std::ranges::reverse(stops);
    for (ColourStop& stop : stops) stop.position = std::fmod(1 - stop.position, 1);
    std::ranges::rotate(stops,
                        std::ranges::is_sorted_until(stops, {}, &ColourStop::position));  // 0 stays first.
    changed();
}

QRectF GradientEditor::strip() const {
    return QRectF(rect()).adjusted(handleRadius + 2, 1, -handleRadius - 2, -2 * handleRadius - 8);
}

double GradientEditor::xOf(double position) const {
    return strip().left() + position * strip().width();
}

double GradientEditor::positionAt(double x) const {
    return (x - strip().left()) / strip().width();
}

void GradientEditor::paintHandle(QPainter& painter, std::size_t stop) const {
    const bool selected = stop == selected_;
    // An imported palette may have hundreds of stops.
    const double room = strip().width() / static_cast<double>(gradient_.stops.size()) / 2;
    const double half = selected ? handleRadius : std::clamp(room, 0.5, handleRadius - 1);
    const double x = xOf(gradient_.stops[stop].position);
    const double top = strip().bottom() + 1;
    const double bottom = height() - 2;
    const QColor rim = palette().color(!selected    ? QPalette::PlaceholderText
                                       : hasFocus() ? QPalette::Link
                                                    : QPalette::Text);
    painter.setPen(selected || half > 2 ? QPen(rim, selected ? 2 : 1) : QPen(Qt::NoPen));
    painter.setBrush(QColor(gradient_.stops[stop].colour));
    painter.drawPolygon(QPolygonF{
        {{x, top}, {x + half, top + 6}, {x + half, bottom}, {x - half, bottom}, {x - half, top + 6}}});
}

void GradientEditor::paintEvent(QPaintEvent* /*event*/) {
    PixelGrid row({static_cast<int>(strip().width() * devicePixelRatio()), 1});
    for (int x = 0; x < row.size().width; ++x) row.at(x, 0) = gradient_.at((x + 0.5) / row.size().width);
    QPainter painter(this);
    painter.drawImage(strip(), imageOver(row));
    painter.setPen(palette().color(QPalette::Mid));
    painter.drawRect(strip());
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t stop = 0; stop < gradient_.stops.size(); ++stop) paintHandle(painter, stop);
    paintHandle(painter, selected_);
}

void GradientEditor::mousePressEvent(QMouseEvent* event) {
    const auto distance = [&](const ColourStop& stop) {
        return std::abs(xOf(stop.position) - event->position().x());
    };
    const auto nearest = std::ranges::min_element(gradient_.stops, {}, distance);
    holding_ = distance(*nearest) <= handleRadius;
    if (holding_) selected_ = static_cast<std::size_t>(nearest - gradient_.stops.begin());
    update();
}

void GradientEditor::mouseMoveEvent(QMouseEvent* event) {
    if (holding_) moveStopTo(positionAt(event->position().x()));
}

void GradientEditor::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    const double position = positionAt(event->position().x());
    if (std::exchange(holding_, false)) {
        emit colourWanted();
    } else {
        insert({position, gradient_.at(position)});
    }
}

void GradientEditor::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const std::size_t count = gradient_.stops.size();
    const bool sideways = key == Qt::Key_Left || key == Qt::Key_Right;
    if (sideways && event->modifiers().testFlag(Qt::ShiftModifier)) {
        moveStopTo(gradient_.stops[selected_].position + (key == Qt::Key_Left ? -0.01 : 0.01));
    } else if (sideways) {
        selected_ = (selected_ + (key == Qt::Key_Left ? count - 1 : 1)) % count;
        update();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
        emit colourWanted();
    } else if (key == Qt::Key_Insert) {
        addStopAfter();
    } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        removeStop();
    } else {
        QWidget::keyPressEvent(event);
    }
}

}  // namespace mandelscope
