#include "app/canvas/point_probe.hpp"

#include <QWidget>

#include "app/widgets/images.hpp"
#include "core/fractal/plan/point_study.hpp"
#include "core/fractal/shade/reshade.hpp"

namespace mandelscope {
namespace {

constexpr std::size_t orbitPoints = 400;

/// `plane` takes a point of the plane to the widget.
void paintOrbit(QPainter& painter, const std::vector<std::complex<double>>& orbit, const QTransform& plane) {
    QPolygonF points;
    for (const std::complex<double> z : orbit) points.append(plane.map(QPointF(z.real(), z.imag())));
    // A cosmetic line of one pixel is many times quicker than a stroked one.
    painter.setPen(QPen(QColor(255, 255, 255, 110), 0));
    painter.drawPolyline(points);
    painter.setPen(QPen(Qt::black, 0));
    painter.setBrush(Qt::white);
    for (const QPointF& point : points) painter.drawEllipse(point, 2, 2);
    if (!points.isEmpty()) painter.drawEllipse(points.front(), 4, 4);
}

}  // namespace

PointProbe::PointProbe(Workspace& workspace, QWidget& canvas)
    : workspace_(workspace),
      canvas_(canvas),
      bridge_(workspace.engine(), "point probe", Priority::Navigation, nullptr) {
    connect(&workspace.navigator(), &Navigator::changed, this, &PointProbe::refresh);
}

void PointProbe::setJulia(bool on) {
    julia_ = on;
    refresh();
    canvas_.update();
}

void PointProbe::setOrbit(bool on) {
    orbit_ = on;
    refresh();
    canvas_.update();
}

void PointProbe::setPointer(std::optional<Point> pointer) {
    pointer_ = pointer;
    refresh();
}

QRect PointProbe::insetRect() const {
    const int side = std::clamp(canvas_.height() * 2 / 5 / 16 * 16, 96, 320);
    return {canvas_.width() - side - 12, 12, side, side};
}

void PointProbe::refresh() {
    if (!julia_ && !orbit_) return;
    // Letting each study finish keeps the inset moving while the pointer does.
    outdated_ = bridge_.busy();
    if (outdated_) return;
    const Navigator& navigator = workspace_.navigator();
    const Size size = navigator.size();
    const auto work = [point = navigator.view().centredOn(pointer_.value_or(size.centre()), size),
                       julia = julia_, orbit = orbit_, palette = navigator.scene().look.palette,
                       side = static_cast<int>(insetRect().width() * canvas_.devicePixelRatioF())](Job& job) {
        Study study;
        if (orbit) study.orbit = orbitOfCentre(job, point, orbitPoints);
        if (!julia) return study;
        const auto field = std::make_shared<FieldTile>(FieldTile{renderJulia(job, point, side)});
        const auto shading =
            std::make_shared<Shading>(Look{.palette = palette}, ColourRange{.low = 4, .scale = 10});
        study.julia = reshade(job, {{field}, shading}).front();
        return study;
    };
    bridge_.submit(work, [this](Study study) {
        study_ = std::move(study);
        canvas_.update();
        if (outdated_) refresh();
    });
}

void PointProbe::paint(QPainter& painter) const {
    if (!julia_ && !orbit_) return;
    const Navigator& navigator = workspace_.navigator();
    // Zoomed in, the orbit is nearly all outside the picture, so it goes in the inset.
    const bool orbitFits = navigator.view().log2Span() > -3;
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (orbit_ && orbitFits) {
        const QTransform unitSquare(1, 0, 0, -1, 0.5, 0.5);
        const PixelMap toPicture = View("0", "0", "1").mapTo({1, 1}, navigator.view(), navigator.size());
        const double toWidget = 1 / canvas_.devicePixelRatioF();
        paintOrbit(painter, study_.orbit,
                   unitSquare * qTransform(toPicture) * QTransform::fromScale(toWidget, toWidget));
    }
    if (julia_ || !orbitFits) {
        const QRectF inset = insetRect();
        painter.fillRect(inset, QColor(18, 20, 24, 230));
        if (julia_ && !study_.julia.empty()) painter.drawImage(inset, imageOver(study_.julia));
        painter.setPen(QColor(0xE2E5EA));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(inset);
        painter.drawText(inset.adjusted(6, 4, 0, 0), julia_ ? tr("Julia set") : tr("Orbit, around 0"));
        painter.setClipRect(inset);
        const double scale = inset.width() / juliaSpan;
        if (orbit_)
            paintOrbit(painter, study_.orbit,
                       QTransform(scale, 0, 0, -scale, inset.center().x(), inset.center().y()));
    }
    painter.restore();
}

}  // namespace mandelscope
