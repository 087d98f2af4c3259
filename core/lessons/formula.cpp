#include "core/lessons/formula.hpp"

#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <vector>

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

/// The values of `i` and of the counters of enclosing sums.
using Counters = std::array<double, 4>;

struct Term {
    std::function<double(Counters&)> value;
    bool whole = false;
};

double randomFraction(std::uint64_t seed, double index) {
    auto bits = seed + static_cast<std::uint64_t>(std::llround(index)) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32U) * 0xD6E8FEB86659FD93U;
    bits = (bits ^ bits >> 32U) * 0xD6E8FEB86659FD93U;
    return static_cast<double>(bits >> 40U) / (1 << 24);  // 24 bits, which a float holds exactly.
}

// Explicit fma rounds alike everywhere, so a kernel that does the same gets the same counts.
double escapeCount(float re, float im, double limit) {
    float x = 0;
    float y = 0;
    double count = 0;
    for (; count < limit && std::fma(x, x, y * y) <= 4; ++count) {
        const float nextX = std::fma(x, x, std::fma(-y, y, re));
        y = std::fma(2 * x, y, im);
        x = nextX;
    }
    return count;
}

template <typename Operation>
Term combine(const Term& left, const Term& right, Operation operation) {
    return {[a = left.value, b = right.value, operation](Counters& at) { return operation(a(at), b(at)); },
            left.whole && right.whole};
}

double wholeQuotient(double a, double b) {
    return std::trunc(a / b);
}

class FormulaParser {
public:
    FormulaParser(const Scope& scope, std::string_view text, std::vector<std::string> counters, int depth)
        : scope_(scope), text_(text), rest_(text), counters_(std::move(counters)), depth_(depth) {}

    Term all() {
        Term term = comparison();
        skipBlanks();
        if (!rest_.empty()) fail(fmt::format("'{}' is left over", rest_));
        return term;
    }

private:
    [[noreturn]] void fail(std::string_view why) const {
        throw InputError(fmt::format("in the formula '{}': {}", text_, why));
    }

    void skipBlanks() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

    bool take(std::string_view token) {
        skipBlanks();
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!take(token)) fail(fmt::format("'{}' is missing", token));
    }

    Term comparison() {
        Term left = addition();
        if (take("==")) return {combine(left, addition(), std::equal_to()).value, true};
        if (take("<")) return {combine(left, addition(), std::less()).value, true};
        return left;
    }

    Term addition() {
        for (Term term = product();;) {
            if (take("+")) {
                term = combine(term, product(), std::plus());
            } else if (take("-")) {
                term = combine(term, product(), std::minus());
            } else {
                return term;
            }
        }
    }

    Term product() {
        for (Term term = operand();;) {
            if (take("*")) {
                term = combine(term, operand(), std::multiplies());
            } else if (take("%")) {
                term =
                    combine(term, operand(), [](double a, double b) { return a - b * wholeQuotient(a, b); });
            } else if (take("/")) {
                const Term divisor = operand();
                term = term.whole && divisor.whole ? combine(term, divisor, wholeQuotient)
                                                   : combine(term, divisor, std::divides());
            } else {
                return term;
            }
        }
    }

    Term operand() {
        if (++depth_ > 50) fail("it is nested too deeply, or a name is defined by itself");
        Term term;
        if (take("-")) {
            term = combine({[](Counters&) { return 0.0; }, true}, operand(), std::minus());
        } else if (take("(")) {
            term = comparison();
            expect(")");
        } else if (!rest_.empty() && std::isdigit(static_cast<unsigned char>(rest_.front())) != 0) {
            term = number();
        } else {
            const std::string name = word();
            term = take("(") ? call(name) : take("[") ? element(name) : named(name);
        }
        --depth_;
        return term;
    }

    Term number() {
        double value = 0;
        const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
        if (error != std::errc()) fail("a number is out of range");
        const std::string_view digits(rest_.begin(), end);
        rest_.remove_prefix(digits.size());
        return {[value](Counters&) { return value; }, digits.find_first_of(".eE") == std::string_view::npos};
    }

    std::string word() {
        skipBlanks();
        std::string name(rest_.begin(), std::ranges::find_if_not(rest_, [](unsigned char letter) {
                             return std::isalnum(letter) != 0 || letter == '_';
                         }));
        if (name.empty()) fail("a number or a name is missing");
        rest_.remove_prefix(name.size());
        return name;
    }

    Term named(const std::string& name) {
        if (const auto counter = std::ranges::find(counters_, name); counter != counters_.end()) {
            const auto slot = static_cast<std::size_t>(counter - counters_.begin());
            return {[slot](Counters& at) { return at[slot]; }, true};
        }
        const auto found = scope_.names.find(name);
        if (found == scope_.names.end()) fail(fmt::format("nothing is called '{}'", name));
        return FormulaParser(scope_, found->second, counters_, depth_).all();
    }

    Term element(const std::string& name) {
        const auto found = scope_.arrays.find(name);
        if (found == scope_.arrays.end()) fail(fmt::format("no buffer is called '{}' at this point", name));
        const Term index = comparison();
        expect("]");
        return {[name, array = found->second, index = index.value](Counters& at) {
                    const double position = index(at);
                    if (position >= 0 && position < static_cast<double>(array.count))
                        return array.element(static_cast<std::size_t>(position));
                    throw InputError(
                        fmt::format("a formula reads {}[{}], of {} elements", name, position, array.count));
                },
                found->second.whole};
    }

    Term sum() {
        const std::string counter = word();
        expect(",");
        const Term count = comparison();
        expect(",");
        const std::size_t slot = counters_.size();
        if (slot == Counters().size()) fail("sums may be nested three deep");
        counters_.push_back(counter);
        const Term each = comparison();
        counters_.pop_back();
        expect(")");
        return {[slot, count = count.value, each = each.value](Counters& at) {
                    const double end = count(at);
                    double total = 0;
                    for (at[slot] = 0; at[slot] < end; ++at[slot]) total += each(at);
                    return total;
                },
                each.whole};
    }

    Term call(const std::string& name) {
        if (name == "sum") return sum();
        std::vector<Term> given{comparison()};
        while (take(",")) given.push_back(comparison());
        expect(")");
        const auto is = [&](std::string_view function, std::size_t arguments) {
            return name == function && given.size() == arguments;
        };
        const auto first = given[0].value;
        if (is("min", 2))
            return combine(given[0], given[1], [](double a, double b) { return std::min(a, b); });
        if (is("max", 2))
            return combine(given[0], given[1], [](double a, double b) { return std::max(a, b); });
        if (is("roundUp", 2))
            return combine(given[0], given[1], [](double a, double b) { return std::ceil(a / b) * b; });
        if (is("floor", 1)) return {[first](Counters& at) { return std::floor(first(at)); }, true};
        if (is("sqrt", 1)) return {[first](Counters& at) { return std::sqrt(first(at)); }};
        if (is("random", 1))
            return {[first, seed = scope_.seed](Counters& at) { return randomFraction(seed, first(at)); }};
        if (!is("escape", 3)) fail(fmt::format("no function '{}' takes {} arguments", name, given.size()));
        return {[first, im = given[1].value, limit = given[2].value](Counters& at) {
                    return escapeCount(static_cast<float>(first(at)), static_cast<float>(im(at)), limit(at));
                },
                true};
    }

    const Scope& scope_;
    std::string_view text_;
    std::string_view rest_;
    std::vector<std::string> counters_;
    int depth_;
};

}  // namespace

Formula Scope::compile(std::string_view text) const {
    return [term = FormulaParser(*this, text, {"i"}, 0).all().value](std::size_t i) {
        Counters counters{static_cast<double>(i)};
        return term(counters);
    };
}

std::size_t Scope::count(std::string_view text) const {
    constexpr int most = std::numeric_limits<int>::max();
    const double number = value(text);
    if (number >= 0 && number <= most && number == std::floor(number))
        return static_cast<std::size_t>(number);
    throw InputError(fmt::format("'{}' is {}, not a whole number from 0 to {}", text, number, most));
}

}  // namespace mandelscope
