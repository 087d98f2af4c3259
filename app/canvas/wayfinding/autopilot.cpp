#include "app/canvas/wayfinding/autopilot.hpp"

#include <QEvent>
#include <QWidget>

#include "core/fractal/wayfinding/edges.hpp"

namespace mandelscope {
namespace {

constexpr double cruisingOctavesPerSecond = 0.6;
// The canvas enlarges the last sharp picture meanwhile, which looks well up to about here.
constexpr double mostOctavesAhead = 1;
constexpr int millisecondsBetweenAims = 700;
constexpr int mostMillisecondsForAPicture = 7000;

}  // namespace

Autopilot::Autopilot(Workspace& workspace, QWidget& canvas)
    : QObject(&canvas), workspace_(workspace), navigator_(workspace.navigator()) {
    canvas.installEventFilter(this);
    ticks_.setTimerType(Qt::PreciseTimer);
    ticks_.setInterval(20);
    connect(&ticks_, &QTimer::timeout, this, &Autopilot::tick);
    connect(&workspace, &Workspace::cancelRequested, this, [this] { setRunning(false); });
    connect(&navigator_, &Navigator::changed, this, [this] {
        if (running() && navigator_.view() != expected_ && !(returning_ && navigator_.flying()))
            setRunning(false);
    });
    connect(&workspace.frames(), &FrameDriver::pictureArrived, this, [this](const PicturePtr& picture) {
        if (!running() || returning_ || !picture->complete) return;
        if (!picture->preview) sinceSharp_.start();
        if (picture->resolved && (!target_ || sinceAim_.hasExpired(millisecondsBetweenAims))) aimIn(*picture);
    });
}

bool Autopilot::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Hide || event->type() == QEvent::MouseButtonPress) setRunning(false);
    return false;
}

void Autopilot::setRunning(bool running) {
    if (running == this->running()) return;
    workspace_.notify(
        {.text = running ? tr("The autopilot follows the edge. Press A, or move, to take over.") : QString(),
         .topic = "autopilot"});
    navigator_.stopFlying();
    if (!running) return ticks_.stop();
    sinceTick_.start();
    ticks_.start();
    beginDive();
}

void Autopilot::beginDive() {
    const Size size = navigator_.size();
    expected_ = navigator_.view();
    target_.reset();
    steering_ = size.centre();
    // From home, every dive sets out in another direction.
    if (expected_ == navigator_.homeView()) {
        std::uniform_real_distribution share(0.2, 0.8);
        steering_ = {size.width * share(random_), size.height * share(random_)};
    }
    octavesPerSecond_ = 0;
    returning_ = hasMoved_ = false;
    sinceSharp_.start();
    if (workspace_.picture() && workspace_.picture()->frame.view == expected_) {
        aimIn(*workspace_.picture());
    } else {
        workspace_.redraw();
    }
}

void Autopilot::aimIn(const Picture& picture) {
    const FrameSpec& frame = picture.frame;
    const PixelMap toPicture = navigator_.view().mapTo(navigator_.size(), frame.view, frame.size);
    if (!target_ && frame.view != expected_) return;  // From before this dive.
    if (const auto aim = aimAlongEdge(picture, toPicture(steering_), random_)) {
        target_ = frame.view.centredOn(*aim, frame.size);
        sinceAim_.start();
    } else if (!picture.preview) {
        turnBack();
    }
}

void Autopilot::turnBack() {
    if (navigator_.view() == navigator_.homeView()) return setRunning(false);  // There is nowhere to go.
    returning_ = true;
    expected_ = navigator_.homeView();
    navigator_.flyTo(expected_);
}

void Autopilot::tick() {
    const double seconds = std::min(0.1, static_cast<double>(sinceTick_.restart()) / 1000);
    if (returning_) {
        if (!navigator_.flying()) navigator_.view() == expected_ ? beginDive() : setRunning(false);
        return;
    }
    if (hasMoved_ && sinceSharp_.hasExpired(mostMillisecondsForAPicture)) return turnBack();
    if (!target_ || !workspace_.picture()) return;

    const View& view = navigator_.view();
    const auto easing = [&](double settlingSeconds) { return -std::expm1(-seconds / settlingSeconds); };
    // Every move begins the frame anew, so on slow devices it has to stand still until one is finished.
    const bool waits = workspace_.picture()->frame.view.log2Span() - view.log2Span() > mostOctavesAhead;
    octavesPerSecond_ = std::lerp(octavesPerSecond_, waits ? 0 : cruisingOctavesPerSecond, easing(0.2));
    if (waits && octavesPerSecond_ < 0.08) return;

    const Size size = navigator_.size();
    const Point middle = size.centre();
    const Point aim = target_->mapTo(size, view, size)(middle);
    steering_ = {std::lerp(steering_.x, aim.x, easing(0.4)), std::lerp(steering_.y, aim.y, easing(0.4))};
    const double octaves = octavesPerSecond_ * seconds;
    const double centring = 0.8 * octaves;
    expected_ = view.zoomedAt(steering_, size, std::exp2(octaves))
                    .centredOn({std::lerp(middle.x, steering_.x, centring),
                                std::lerp(middle.y, steering_.y, centring)},
                               size);
    // A whole dive is one step of the history.
    std::exchange(hasMoved_, true) ? navigator_.moveOn(expected_, steering_)
                                   : navigator_.moveTo(expected_, steering_);
}

}  // namespace mandelscope
