#include "app/canvas/canvas.hpp"

#include <QMouseEvent>

#include "app/canvas/legend.hpp"
#include "app/canvas/orbit_drawing.hpp"
#include "app/canvas/overlay.hpp"
#include "app/widgets/images.hpp"
#include "app/widgets/text.hpp"
#include "app/widgets/theme.hpp"

namespace mandelscope {
namespace {

using namespace std::chrono_literals;

// A little over a 60 Hz display's.
constexpr Duration frameTime = 22ms;
constexpr Duration quickFrame = 14ms;

}  // namespace

Canvas::Canvas(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      gestures_(*this, workspace.navigator()),
      lanes_(workspace),
      probe_(workspace, *this) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(200, 150);
    setAccessibleName(tr("Fractal"));

    connect(&workspace.frames(), &FrameDriver::pictureArrived, this, [this](const PicturePtr& picture) {
        const PicturePtr before = layers_.newest();
        layers_.add(picture);
        const bool onlyMoreTiles = before && picture->complete == before->complete &&
                                   picture->series == before->series && picture->shading == before->shading;
        // In mid-gesture the next move will show it, and a repaint now would only make that move wait.
        const Duration sinceMove = Clock::now() - lastMove_;
        if (picture->complete && !picture->preview && !onlyMoreTiles)
            framesAreQuick_ = sinceMove < quickFrame && picture->frame.view == workspace_.navigator().view();
        const bool inMotion = sinceMove < frameTime && !framesAreQuick_;
        repaintWithin(onlyMoreTiles || !picture->complete
                          ? std::clamp<Duration>(8 * paintTime_, frameTime, 100ms)
                      : inMotion ? frameTime
                                 : Duration());
    });
    lateRepaint_.setSingleShot(true);
    connect(&lateRepaint_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    settling_.setSingleShot(true);
    settling_.setInterval(150ms);
    connect(&settling_, &QTimer::timeout, this, [this] {
        if (workspace_.overlay() != Overlay::None) update();
    });
    connect(&workspace.navigator(), &Navigator::changed, this, [this] {
        lastMove_ = Clock::now();
        settling_.start();
        // Stretching the old pixels would only hold up new ones that are about to come.
        std::exchange(framesAreQuick_, false) ? repaintWithin(quickFrame) : update();
    });
    connect(&workspace, &Workspace::displayChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace, &Workspace::devicesChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace.frames().bridge(), &Bridge::busyChanged, this, [this] {
        if (!layers_.base()) update();
    });
    connect(&workspace, &Workspace::cancelRequested, &gestures_, &Gestures::stop);
    connect(&gestures_, &Gestures::clicked, this, [this](Point position) {
        const Tile* tile = tileAt(position);
        workspace_.selectLease(tile != nullptr && tile->lease != workspace_.selectedLease() ? tile->lease
                                                                                            : 0);
    });
}

void Canvas::repaintWithin(Duration time) {
    if (!lateRepaint_.isActive() || time < lateRepaint_.remainingTimeAsDuration())
        lateRepaint_.start(std::chrono::ceil<std::chrono::milliseconds>(time));
}

void Canvas::passOnSize() {
    const auto inPixels = [&](int length) {
        return static_cast<int>(std::ceil(length * devicePixelRatioF()));
    };
    workspace_.navigator().setSize({inPixels(width()), inPixels(height())});
}

void Canvas::resizeUnseen(QSize size) {
    resize(size);
    passOnSize();
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    passOnSize();
}

void Canvas::paintPictures(QPainter& painter, const QRect& dirty) {
    const Navigator& navigator = workspace_.navigator();
    const qreal density = devicePixelRatioF();
    const QRect pixels = QTransform::fromScale(density, density).mapRect(QRectF(dirty)).toAlignedRect();
    const Rect area{pixels.x(), pixels.y(), pixels.width(), pixels.height()};
    painter.save();
    painter.scale(1 / density, 1 / density);
    if (workspace_.standIn()) {
        Layers standIn;
        standIn.add(workspace_.standIn());
        standIn.paint(painter, navigator.view(), navigator.size(), area, {});
    } else {
        // Unless the slices are fixed, they change with every frame, and their numbers would flicker.
        const bool numbers = !settling_.isActive() || cutsSlices(workspace_.settings().strategy);
        layers_.paint(painter, navigator.view(), navigator.size(), area,
                      {workspace_.overlay(), numbers, &lanes_});
        if (const Picture* picture = currentPicture()) {
            paintSelection(painter, *picture, workspace_.selectedLease());
            if (const auto time = workspace_.replayTime()) paintReplay(painter, *picture, *time);
        }
    }
    painter.restore();
}

void Canvas::paintEvent(QPaintEvent* event) {
    const Instant start = Clock::now();
    passOnSize();  // Moving to a screen of another density resizes nothing.
    QPainter painter(this);
    if (const PicturePtr base = layers_.base()) {
        paintPictures(painter, event->rect());
        probe_.paint(painter);
        if (!workspace_.standIn()) paintLegend(painter, rect(), workspace_, *base, lanes_);
    } else {
        painter.fillRect(rect(), palette().base());
        painter.setPen(mutedColour());
        painter.drawText(rect(), Qt::AlignCenter,
                         workspace_.frames().bridge().busy() ? tr("Preparing the first picture…")
                                                             : tr("No picture. F5 tries again."));
    }
    if (const QString text = caption(); !text.isEmpty()) paintCaption(painter, rect(), text);
    if (const auto box = gestures_.zoomBox()) {
        painter.setPen(QPen(Qt::white, 1.5));
        painter.setBrush(QColor(255, 255, 255, 40));
        painter.drawRect(*box);
    }
    if (event->rect() == rect()) {
        lateRepaint_.stop();
        paintTime_ = Clock::now() - start;
    }
    emit painted();
}

const Picture* Canvas::currentPicture() const {
    const PicturePtr& picture = workspace_.picture();
    const Navigator& navigator = workspace_.navigator();
    const bool current =
        picture && picture->frame.view == navigator.view() && picture->frame.size == navigator.size();
    return current ? picture.get() : nullptr;
}

const Tile* Canvas::tileAt(Point position) const {
    const Picture* picture = currentPicture();
    return picture != nullptr && workspace_.overlay() != Overlay::None ? picture->tileAt(position) : nullptr;
}

QString Canvas::caption() const {
    if (const auto time = workspace_.replayTime()) {
        const RunReport& run = workspace_.picture()->report->run;
        return tr("Replay: %1 of %2").arg(durationText(*time - run.start), durationText(run.wall()));
    }
    if (probe_.showsOrbit()) return describeOrbit(probe_.study().orbit);
    const Tile* tile = pointer_ ? tileAt(*pointer_) : nullptr;
    if (tile == nullptr) return {};
    return workspace_.overlay() == Overlay::Lanes ? lanes_.describe(*tile, *pointer_)
                                                  : describeTile(workspace_, *tile);
}

void Canvas::setPointer(std::optional<Point> pointer) {
    const QString before = caption();
    pointer_ = pointer;
    probe_.setPointer(pointer);
    if (caption() != before) update(0, 0, width(), 4 * fontMetrics().height());
    emit pointerMoved();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    setPointer(gestures_.inPixels(event->position()));
}

void Canvas::leaveEvent(QEvent* /*event*/) {
    setPointer(std::nullopt);
}

}  // namespace mandelscope
