#pragma once

#include <vector>

#include <QStringList>

#include "app/files/locations/location_file.hpp"

namespace mandelscope {

// Each bookmark is a location file of its own, so two running copies cannot lose each other's, and
// a damaged one harms no other. None of these functions is for the GUI thread.

struct Bookmark {
    QString path;  ///< Empty for a built-in place.
    Place place;
};

struct BookmarkList {
    std::vector<Bookmark> bookmarks;  ///< The newest first.
    QStringList problems;             ///< One for each file that cannot be read. Such files are left alone.
};

/// Where the user's bookmarks and session are kept, or a file or folder in there.
QString userDataPath(const QString& name);
QString bookmarkFolder();

BookmarkList readBookmarks();
/// Returns the new file's path.
QString addBookmark(const Scene& scene, std::string_view name);
void renameBookmark(const QString& path, std::string_view name);
/// Returns what the file held, for undoing.
QByteArray removeBookmark(const QString& path);

/// The locations of resources/places, in the order of their file names.
std::vector<Bookmark> builtInPlaces();

}  // namespace mandelscope
