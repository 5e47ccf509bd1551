#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/premise.h"

namespace toolsweep {

/// What one computation read. Whatever is kept for later keeps its reading too, so that those who
/// use it later rest on the same files as the one who caused it.
struct Reading {
  std::vector<FilePlace> files;
  /// By question.
  std::map<std::string, std::map<FilePlace, std::uint32_t>, std::less<>> answers;
  std::vector<Reading*> parts;

  /// Set for the reading of an index that many results share. It is spelt out once.
  std::optional<std::vector<std::string>> premises;
  std::uint64_t last_user = 0;
  std::uint64_t last_walk = 0;
};

/// Notes what is read in the reading of the computation that is under way, if there is one.
class ReadingLog {
 public:
  /// While it lives, notes go to `reading`.
  class Scope {
   public:
    Scope(ReadingLog& log, Reading& reading);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    ReadingLog& log_;
    Reading* outer_;
    std::uint64_t outer_id_;
  };

  /// `part` has to outlive the computation's reading.
  void Use(Reading& part) {
    if (current_ == nullptr || part.last_user == current_id_) return;
    part.last_user = current_id_;
    current_->parts.push_back(&part);
  }

  void NoteAnswer(std::string_view question, FilePlace file, std::uint32_t answer);

  /// Of `reading` and all of its parts, each as its PremiseText.
  std::vector<std::string> PremisesOf(Reading& reading);

 private:
  Reading* current_ = nullptr;
  std::uint64_t current_id_ = 0;
  std::uint64_t last_id_ = 0;
};

}  // namespace toolsweep
