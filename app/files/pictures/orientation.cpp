#include <exiv2/exiv2.hpp>

#include "app/files/pictures/decoders.hpp"
#include "core/base/errors.hpp"

namespace mandelscope::convolution {
namespace {

Plane uprightPlane(const Plane& stored, int orientation) {
    const bool transposed = orientation >= 5;
    const bool fromRight = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const auto [width, height] = stored.size();
    Plane upright(transposed ? Size{height, width} : stored.size());
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            (transposed ? upright.at(y, x) : upright.at(x, y)) =
                stored.at(fromRight ? width - 1 - x : x, fromBottom ? height - 1 - y : y);
        }
    }
    return upright;
}

}  // namespace

int exifOrientationOf(const QString& path) {
    QFile file(path);
    // From memory, since Exiv2 would take some names for addresses to fetch.
    const uchar* bytes = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    if (bytes == nullptr) throw InputError(file.errorString().toStdString());
    try {
        Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
        const auto image = Exiv2::ImageFactory::open(bytes, file.size());
        image->readMetadata();
        const auto tag = Exiv2::orientation(image->exifData());
        return tag == image->exifData().end() || tag->count() == 0 ? 1 : static_cast<int>(tag->toFloat());
    } catch (const std::exception&) {
        return 1;  // A viewer, too, shows a picture with damaged metadata as it is stored.
    }
}

Image turnedUpright(const Image& image, int orientation) {
    if (orientation < 2 || orientation > 8) return image;
    Image upright = image;
    const auto colours = std::make_shared<Planes>();
    for (const Plane& plane : *image.colours) colours->push_back(uprightPlane(plane, orientation));
    upright.colours = colours;
    if (image.alpha) upright.alpha = std::make_shared<Plane>(uprightPlane(*image.alpha, orientation));
    return upright;
}

}  // namespace mandelscope::convolution
