#pragma once

#include <QImage>
#include <QString>

#include "tests/app/program.hpp"

namespace mandelscope {

inline QString samplePath(const QString& name) {
    return MANDELSCOPE_TEST_DATA "/locations/" + name;
}

inline std::string sampleText(const QString& name) {
    return contentsOf(samplePath(name)).toStdString();
}

inline double meanDifference(const QImage& a, const QImage& b) {
    double sum = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) sum += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y)));
    }
    return sum / a.width() / a.height();
}

}  // namespace mandelscope
