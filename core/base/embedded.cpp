#include "core/base/embedded.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <string>

namespace mandelscope {

std::string_view embeddedFile(std::string_view path) {
    const auto files = embeddedFiles();
    const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
    if (found == files.end()) throw std::logic_error("no built-in file " + std::string(path));
    return found->content;
}

std::vector<EmbeddedFile> embeddedFolder(std::string_view folder) {
    const std::string prefix = std::string(folder) + '/';
    std::vector<EmbeddedFile> files;
    std::ranges::copy_if(embeddedFiles(), std::back_inserter(files),
                         [&](const EmbeddedFile& file) { return file.path.starts_with(prefix); });
    return files;
}

}  // namespace mandelscope
