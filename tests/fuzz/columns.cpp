#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "app/files/number_table.hpp"
#include "core/base/errors.hpp"

// Any text is either refused, or gives columns with at most a value for each line, and gaps among those.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace mandelscope;
    const QString text = QString::fromUtf8(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    const auto lines = static_cast<std::size_t>(text.count(u'\n') + text.count(u'\r') + 1);
    for (const Named<DecimalMark>& mark : decimalMarkNames) {
        try {
            const std::vector<ColumnHeading> headings = numberColumnsOf(text, {mark.value});
            const NumberColumn column = parseNumberColumn(
                text, headings.size() > 1 ? headings.back().index : ColumnChoice(), {mark.value});
            const std::size_t count = lengthOf(column.values);
            if (count + column.gaps.size() > lines || !std::ranges::is_sorted(column.gaps)) std::abort();
        } catch (const InputError&) {
            continue;
        }
    }
    return 0;
}
