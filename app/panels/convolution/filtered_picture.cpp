#include "app/panels/convolution/filtered_picture.hpp"

#include <utility>

namespace mandelscope::convolution {
namespace {

Outcome convolveInStages(Job& job, const std::shared_ptr<const Planes>& inputs, const Request& request,
                         Strategy strategy) {
    job.setStage(runsOnHost(request.variant) ? "Filtering" : "Building the kernels");
    return convolve(job, inputs, request,
                    {.strategy = strategy, .onLeases = [&job](auto) { job.setStage("Filtering"); }});
}

}  // namespace

Pyramid::Pyramid(const Image& image) {
    // The two formats that Qt paints fastest.
    levels_.push_back(pictureOf(image).convertToFormat(image.alpha ? QImage::Format_ARGB32_Premultiplied
                                                                   : QImage::Format_RGB32));
    while (std::max(levels_.back().width(), levels_.back().height()) > 1024) {
        const QSize half = (levels_.back().size() / 2).expandedTo({1, 1});
        levels_.push_back(levels_.back().scaled(half, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }
    if (levels_.back().isNull()) throw std::bad_alloc();
}

const QImage& Pyramid::levelFor(double screenPixelsPerPixel) const {
    std::size_t level = 0;
    for (double scale = screenPixelsPerPixel; scale <= 0.5 && level + 1 < levels_.size(); scale *= 2) ++level;
    return levels_[level];
}

Original::Original(QString title, SourceImage channels)
    : name(std::move(title)), source(std::move(channels)), shown(source.image) {}

Filtered::Filtered(Job& job, std::shared_ptr<const Original> from, Request asked, Strategy strategy)
    : original(std::move(from)),
      request(std::move(asked)),
      inputs(channelsToFilter(original->source.image, request.filter)),
      outcome(convolveInStages(job, inputs, request, strategy)),
      image(imageOfResult(original->source.image, request, outcome.result)),
      shown(image) {}

QPoint Filtered::corner() const {
    const Size filter = request.filter.size();
    return request.border == Border::Valid ? QPoint(filter.width / 2, filter.height / 2) : QPoint();
}

}  // namespace mandelscope::convolution
