#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace eccsim {

/// The user's mistake. The message names it, and what would be right.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// "did you mean 'x'?" if one of `valid` is near `given`; otherwise the list of them.
std::string suggest(const std::string& given, const std::vector<std::string>& valid);

std::string join(const std::vector<std::string>& items, const std::string& separator = ", ");

std::string lower_case(std::string text);

}  // namespace eccsim
