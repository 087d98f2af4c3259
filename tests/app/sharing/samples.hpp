#pragma once

#include <QString>

#include "tests/app/program.hpp"

namespace mandelscope {

inline QString samplePath(const QString& name) {
    return MANDELSCOPE_TEST_DATA "/locations/" + name;
}

inline std::string sampleText(const QString& name) {
    return contentsOf(samplePath(name)).toStdString();
}

}  // namespace mandelscope
