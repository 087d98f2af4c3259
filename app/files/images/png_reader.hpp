#pragma once

#include <map>
#include <string>

#include <QIODevice>

#include "core/base/geometry.hpp"

namespace mandelscope {

/// Text chunks by keyword.
using PngTexts = std::map<std::string, std::string>;

struct PngInfo {
    Size size;
    PngTexts texts;         ///< Keywords are in lower case.
    bool complete = false;  ///< It has not been cut short.
};

/// Decodes no pixels, and takes no text longer than `longestText`. Throws InputError.
PngInfo readPngInfo(QIODevice& file, std::size_t longestText);

}  // namespace mandelscope
