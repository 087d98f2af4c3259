#include "app/workspace/frame_driver.hpp"

#include "core/reduction/count_statistics.hpp"

namespace mandelscope {

using namespace std::chrono_literals;

FrameDriver::FrameDriver(Engine& engine, QObject* parent)
    : QObject(parent),
      // One channel for both, since they share the explorer.
      frames_(engine, "frame", Priority::Navigation, this),
      refinement_(engine, "frame", Priority::Background, this),
      warmUp_(engine, "warm up", Priority::Background, this) {
    // Gestures can come faster than previews. Without this grace, none would ever be finished.
    previewGrace_.setSingleShot(true);
    previewGrace_.setTimerType(Qt::PreciseTimer);
    previewGrace_.setInterval(25ms);
    connect(&previewGrace_, &QTimer::timeout, this, &FrameDriver::submitWaiting);
    rest_.setSingleShot(true);
    rest_.setInterval(250ms);
    connect(&rest_, &QTimer::timeout, this, [this] {
        refinement_.submit(
            [explorer = explorer_, publish = publisher()](Job& job) {
                explorer->refine(job, publish);
                rehearseCountStatistics(job);  // For devices that are new since the warm-up.
            },
            [] {});
    });
}

void FrameDriver::request(ExploreRequest request) {
    waiting_ = std::move(request);
    rest_.stop();
    if (!previewGrace_.isActive()) submitWaiting();
}

void FrameDriver::submitWaiting() {
    if (!waiting_) return;
    const ExploreRequest request = *std::exchange(waiting_, std::nullopt);
    previewGrace_.start();
    rest_.stop();
    frames_.submit([explorer = explorer_, request,
                    publish = publisher()](Job& job) { explorer->show(job, request, publish); },
                   [this, request] { afterFrame(request); });
}

Explorer::Publish FrameDriver::publisher() {
    return [this, mailbox = mailbox_, submission = ++submissions_](PicturePtr published) {
        mailbox.post([this, submission, picture = std::move(published)] {
            if (submission == submissions_ && !waiting_ && picture->resolved)
                emit resolved(*picture->resolved);
            emit pictureArrived(picture);
            // A pan's first picture is only the old tiles, moved.
            if (submission != submissions_ || !picture->complete) return;
            previewGrace_.stop();
            submitWaiting();
        });
    };
}

void FrameDriver::afterFrame(const ExploreRequest& request) {
    rest_.start();
    const RenderSettings& settings = request.settings;
    const Channels channels = needsOf(request.scene.look).channels;
    Formula formula = request.scene.view.formula();
    if (formula.julia) formula.julia = {"0", "0"};  // The constant is no part of a kernel.
    const std::tuple kernels(settings.kernel, settings.precision, channels, formula);
    if (std::exchange(warmedFor_, kernels) == kernels) return;
    warmUp_.submit(
        [formula, settings, channels](Job& job) {
            rehearseCountStatistics(job);
            Renderer().warmUp(job, formula, settings, channels);
        },
        [] {});
}

void FrameDriver::cancel() {
    waiting_.reset();
    rest_.stop();
    frames_.cancel();
    refinement_.cancel();
}

bool FrameDriver::atRest() const {
    return !waiting_ && !frames_.busy() && !rest_.isActive() && !refinement_.busy() && !warmUp_.busy();
}

}  // namespace mandelscope
