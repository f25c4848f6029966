#pragma once

#include <deque>
#include <initializer_list>
#include <stdexcept>

#include "core/common/dice/dice.hpp"

namespace aleator {

/// Gives the listed faces in order, and throws if the rules ask for one more.
class ScriptedDice final : public Dice {
  public:
    ScriptedDice(std::initializer_list<int> faces) : faces_(faces) {}

    int roll(int sides) override {
        if (faces_.empty()) throw std::logic_error("the script has run out of dice");
        const int face = faces_.front();
        if (face < 1 || face > sides) throw std::logic_error("the scripted face is not on this die");
        faces_.pop_front();
        return face;
    }

    void add(std::initializer_list<int> faces) { faces_.insert(faces_.end(), faces); }
    bool spent() const { return faces_.empty(); }

  private:
    std::deque<int> faces_;
};

}  // namespace aleator
