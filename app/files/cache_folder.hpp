#pragma once

#include <string>

#include <QStandardPaths>

namespace mandelscope {

/// For the engine. MANDELSCOPE_CACHE_DIR names another, or none if it is empty.
inline std::string cacheFolder() {
    const QString usual =
        QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/mandelscope";
    return qEnvironmentVariable("MANDELSCOPE_CACHE_DIR", usual).toStdString();
}

}  // namespace mandelscope
