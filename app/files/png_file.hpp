#pragma once

#include <map>
#include <memory>
#include <string>

#include "app/files/output_file.hpp"
#include "core/base/grid.hpp"
#include "core/colour/palette.hpp"

namespace mandelscope {

/// Text chunks by keyword.
using PngTexts = std::map<std::string, std::string>;

/// Writes a PNG row by row, so that the picture is never held whole.
class PngWriter {
public:
    PngWriter(OutputFile& file, Size size, const PngTexts& texts);
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter();

    void append(GridView<Pixel> rows);
    /// After the last row. The caller then commits the file.
    void finish();

private:
    struct Library;
    std::unique_ptr<Library> library_;
};

struct PngInfo {
    Size size;
    PngTexts texts;         ///< Keywords are in lower case.
    bool complete = false;  ///< It has not been cut short.
};

/// Whether the next bytes begin a PNG. They stay unread.
bool isPng(QIODevice& file);

/// Decodes no pixels, and takes no text longer than `longestText`. Throws InputError.
PngInfo readPngInfo(QIODevice& file, std::size_t longestText);

}  // namespace mandelscope
