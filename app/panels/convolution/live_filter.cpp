#include "app/panels/convolution/live_filter.hpp"

#include <utility>

#include "app/files/image_channels.hpp"
#include "app/widgets/images.hpp"

namespace mandelscope::convolution {
namespace {

std::pair<PicturePtr, Outcome> filterFrame(Job& job, const Picture& picture, Size size,
                                           const Request& request, Strategy strategy) {
    const PixelGrid pixels = picture.pixels();
    // A preview is enlarged first, or the filter would reach further in it than in the sharp frame.
    const QImage enlarged =
        imageOver(pixels).scaled(size.width, size.height, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    const Image source = channelsOf(enlarged).image;
    const Outcome outcome = convolve(job, source.colours, request, {.strategy = strategy});
    const QImage result =
        pictureOf(imageOfResult(source, request, outcome.result)).convertToFormat(QImage::Format_RGB32);
    const PixelGrid filtered({reinterpret_cast<const Pixel*>(result.constBits()), size, size.width});
    return {std::make_shared<Picture>(Picture::ofPixels(picture.frame.view, filtered)), outcome};
}

}  // namespace

LiveFilter::LiveFilter(Workspace& workspace, QObject* parent)
    : QObject(parent),
      workspace_(workspace),
      bridge_(workspace.engine(), "live filter", Priority::Navigation, this) {
    connect(&workspace.frames(), &FrameDriver::pictureArrived, this, [this](const PicturePtr& picture) {
        if (!request_ || !picture->complete) return;
        waiting_ = picture;
        // Pictures can come faster than they are filtered. If each replaced the last, none would be shown.
        if (!bridge_.busy()) filterWaiting();
    });
    connect(&bridge_, &Bridge::failed, this, [this] { workspace_.setStandIn(nullptr); });
}

void LiveFilter::setRequest(std::optional<Request> request) {
    const bool wasOn = std::exchange(request_, std::move(request)).has_value();
    if (request_) {
        // The picture must keep its size to lie on the fractal.
        if (request_->border == Border::Valid) request_->border = Border::Clamp;
        waiting_ = workspace_.picture();
        filterWaiting();
    } else if (wasOn) {
        bridge_.cancel();
        waiting_ = nullptr;
        workspace_.setStandIn(nullptr);
    }
}

void LiveFilter::filterWaiting() {
    const PicturePtr picture = std::exchange(waiting_, nullptr);
    if (!picture) return;
    bridge_.submit([picture, size = picture->preview ? workspace_.navigator().size() : picture->frame.size,
                    request = *request_, strategy = workspace_.settings().strategy](
                       Job& job) { return filterFrame(job, *picture, size, request, strategy); },
                   [this](const std::pair<PicturePtr, Outcome>& result) {
                       workspace_.setStandIn(result.first);
                       emit filtered(result.second);
                       filterWaiting();
                   });
}

}  // namespace mandelscope::convolution
