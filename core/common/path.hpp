// How a bad scenario is refused: "PATH: what is wrong; the mend".
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace aleator {

/// A dotted path into the scenario. It refers to its parent and is spelt out only for a refusal, so checking
/// a good scenario builds no strings. Keep a path in a variable only if its parent is in one.
class Path {
  public:
    /// The top of the scenario.
    Path() = default;
    explicit Path(std::string_view key) : key_(key) {}

    Path operator/(std::string_view key) const { return {this, key, 0}; }
    Path operator/(std::size_t position) const { return {this, {}, position}; }

    std::string text() const {
        std::string text = is_top() ? "JSON" : step();
        for (const Path* path = parent_; path != nullptr; path = path->parent_) {
            if (!path->is_top()) text = path->step().append(".").append(text);
        }
        return text;
    }

    [[noreturn]] void refuse(const std::string& fault, const std::string& mend) const {
        throw std::invalid_argument(text() + ": " + fault + "; " + mend);
    }

    void require_between(std::int64_t value, std::int64_t low, std::int64_t high,
                         std::string_view unit = "") const {
        if (value >= low && value <= high) return;
        refuse(std::to_string(value).append(unit) + " is out of range",
               "use " + std::to_string(low) + " to " + std::to_string(high));
    }

    void require_count(std::size_t count, std::int64_t low, std::int64_t high,
                       std::string_view things) const {
        if (std::cmp_greater_equal(count, low) && std::cmp_less_equal(count, high)) return;
        refuse("there are " + std::to_string(count) + " " + std::string(things),
               "give " + std::to_string(low) + " to " + std::to_string(high));
    }

  private:
    Path(const Path* parent, std::string_view key, std::size_t position)
        : parent_(parent), key_(key), position_(position) {}

    bool is_top() const { return parent_ == nullptr && key_.empty(); }
    std::string step() const { return key_.empty() ? std::to_string(position_) : std::string(key_); }

    const Path* parent_ = nullptr;
    std::string_view key_;
    std::size_t position_ = 0;
};

}  // namespace aleator
