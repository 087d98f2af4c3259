#include "app/files/bookmarks.hpp"

#include <fmt/core.h>

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "app/files/output_file.hpp"
#include "core/base/embedded.hpp"
#include "core/base/errors.hpp"

namespace mandelscope {

QString userDataPath(const QString& name) {
    return QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)).filePath(name);
}

QString bookmarkFolder() {
    return userDataPath("bookmarks");
}

BookmarkList readBookmarks() {
    BookmarkList list;
    const QDir folder(bookmarkFolder());
    folder.mkpath(".");
    for (const QFileInfo& file :
         folder.entryInfoList({"*" + locationExtension}, QDir::Files, QDir::Name | QDir::Reversed)) {
        try {
            Place place = readPlace(file.filePath());
            place.scene.view = approved(place.scene.view);
            if (place.name.empty()) place.name = file.baseName().toStdString();
            list.bookmarks.push_back({file.filePath(), std::move(place)});
        } catch (const InputError& error) {
            list.problems << QString::fromUtf8(error.what());
        }
    }
    return list;
}

QString addBookmark(const Scene& scene, std::string_view name) {
    const QDir folder(bookmarkFolder());
    folder.mkpath(".");
    QString path = folder.filePath(QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-zzz-") +
                                   QUuid::createUuid().toString(QUuid::Id128).left(8) + locationExtension);
    writeWholeFile(path, QByteArray::fromStdString(locationText(scene, name)));
    return path;
}

void renameBookmark(const QString& path, std::string_view name) {
    // Read again: a newer version of the program may have rewritten it since it was listed.
    writeWholeFile(path, QByteArray::fromStdString(locationText(readPlace(path).scene, name)));
}

QByteArray removeBookmark(const QString& path) {
    QFile file(path);
    QByteArray contents = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (contents.isEmpty() || !file.remove())
        throw std::runtime_error(
            fmt::format("cannot remove '{}': {}", path.toStdString(), file.errorString().toStdString()));
    return contents;
}

std::vector<Bookmark> builtInPlaces() {
    std::vector<Bookmark> places;
    for (const EmbeddedFile& file : embeddedFolder("resources/places")) {
        Place place = parsePlace(file.content);
        place.scene.view = approved(place.scene.view);
        places.push_back({{}, std::move(place)});
    }
    return places;
}

}  // namespace mandelscope
