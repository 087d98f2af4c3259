#include "app/panels/places/thumbnails.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>

#include "app/files/bookmarks.hpp"
#include "app/widgets/images.hpp"
#include "app/widgets/text.hpp"
#include "core/base/embedded.hpp"
#include "core/fractal/plan/poster.hpp"

namespace mandelscope {
namespace {

QString thumbnailPath(const Scene& scene) {
    return userDataPath("thumbnails/" + thumbnailKey(scene) + ".png");
}

}  // namespace

QString thumbnailKey(const Scene& scene) {
    return QCryptographicHash::hash(QByteArray::fromStdString(locationText(scene)), QCryptographicHash::Sha1)
        .toHex();
}

QImage builtInThumbnail(std::string_view placeName) {
    const QString stem = qString(placeName).toLower().replace(' ', '-');
    const std::string_view bytes = embeddedFile("resources/thumbnails/" + stem.toStdString() + ".jpg");
    return QImage::fromData(QByteArrayView(bytes));
}

QImage storedThumbnail(const Scene& scene) {
    return QImage(thumbnailPath(scene));
}

QImage renderAndStoreThumbnail(Job& job, const Scene& scene) {
    const Poster poster{scene, {2 * thumbnailSize.width(), 2 * thumbnailSize.height()}, {.grid = 2}};
    QImage image = imageOver(drawThumbnail(job, poster)).copy();

    // One that cannot be stored is simply rendered again next time.
    QSaveFile file(thumbnailPath(scene));
    QFileInfo(file.fileName()).dir().mkpath(".");
    if (file.open(QIODevice::WriteOnly) && image.save(&file, "png") && file.flush()) file.commit();
    return image;
}

}  // namespace mandelscope
