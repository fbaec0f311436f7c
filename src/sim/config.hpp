#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace eccsim {

/// What a config file can hold. Tables do not nest.
using Scalar = std::variant<std::monostate, bool, std::int64_t, double, std::string>;
using Table = std::map<std::string, Scalar>;

class Setting {
public:
    Setting() = default;
    Setting(bool value) : scalar_(value) {}
    Setting(int value) : scalar_(std::int64_t{value}) {}
    Setting(std::int64_t value) : scalar_(value) {}
    Setting(double value) : scalar_(value) {}
    Setting(const char* value) : scalar_(std::string(value)) {}
    Setting(std::string value) : scalar_(std::move(value)) {}
    Setting(Scalar value) : scalar_(std::move(value)) {}
    Setting(Table value) : table_(std::move(value)) {}

    const Scalar& scalar() const { return scalar_; }
    const std::optional<Table>& table() const { return table_; }
    bool is_null() const { return !table_ && std::holds_alternative<std::monostate>(scalar_); }
    /// As a user would write it.
    std::string text() const;

private:
    Scalar scalar_;
    std::optional<Table> table_;
};

using Settings = std::map<std::string, Setting>;

/// A config key, declared once. Checks, help and docs derive from this.
struct Parameter {
    enum class Type { boolean, integer, number, text, name_or_table };

    std::string name;
    Type type = Type::integer;
    /// Null: the key may stay unset, or the design derives it from others.
    Setting fallback;
    std::string meaning;
    std::optional<double> min = std::nullopt, max = std::nullopt;
    std::vector<Setting> choices = {};
    /// Other spellings of choices, in lower case.
    std::map<std::string, std::string> aliases = {};

    static Parameter flag(std::string name, Setting fallback, std::string meaning);
    static Parameter integer(std::string name, int min, int max, Setting fallback, std::string meaning);
    static Parameter number(std::string name, double min, double max, Setting fallback, std::string meaning);
    /// Integers or texts; texts match in any letter case.
    static Parameter choice(std::string name, std::vector<Setting> choices, Setting fallback,
                            std::string meaning);

    std::string type_name() const;
    std::string range() const;
    /// The value in its own type and spelling, or an InputError.
    Setting accept(const Setting& value) const;
};

/// Every key of a design with a checked value.
class Config {
public:
    /// Checks the given keys and fills in the others. `owner` names the design or table in errors.
    Config(const std::string& owner, const std::vector<Parameter>& parameters, const Settings& given);

    const Setting& at(const std::string& key) const;
    bool is_set(const std::string& key) const { return !at(key).is_null(); }
    bool flag(const std::string& key) const { return std::get<bool>(at(key).scalar()); }
    int integer(const std::string& key) const {
        return static_cast<int>(std::get<std::int64_t>(at(key).scalar()));
    }
    double number(const std::string& key) const { return std::get<double>(at(key).scalar()); }
    const std::string& text(const std::string& key) const { return std::get<std::string>(at(key).scalar()); }

    void set(const std::string& key, Setting value);
    const std::vector<std::pair<std::string, Setting>>& entries() const { return entries_; }

private:
    std::vector<std::pair<std::string, Setting>> entries_;
};

}  // namespace eccsim
