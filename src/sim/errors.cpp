#include "sim/errors.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace eccsim {
namespace {

std::size_t edit_distance(const std::string& a, const std::string& b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

std::string join(const std::vector<std::string>& items, const std::string& separator) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : separator) + item;
    return text;
}

std::string suggest(const std::string& given, const std::vector<std::string>& valid) {
    const std::string typed = lower_case(given);
    const std::string* nearest = nullptr;
    std::size_t least = std::max<std::size_t>(2, typed.size() / 3) + 1;
    for (const auto& candidate : valid) {
        const std::string name = lower_case(candidate);
        std::size_t distance = edit_distance(typed, name);
        if (typed.size() > 3 && name.find(typed) != std::string::npos)
            distance = std::min<std::size_t>(distance, 2);
        if (distance < least) {
            least = distance;
            nearest = &candidate;
        }
    }
    return nearest != nullptr ? "did you mean '" + *nearest + "'?" : "choose from " + join(valid);
}

}  // namespace eccsim
