#pragma once

#include "coordinator/phases/progress.h"

namespace toolsweep {

class UnheardProgress : public Progress {
  void Begin(std::string_view, std::size_t) override {}
  void Step(std::string_view) override {}
  void Note(std::string_view) override {}
};

}  // namespace toolsweep
