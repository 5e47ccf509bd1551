#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "worker/syntax/value.h"

namespace toolsweep {

/// One thing that running a handler may do.
struct Effect {
  /// From the weightiest to the slightest.
  enum class Kind : std::uint8_t {
    kWrite,     // A request that may change something on a server.
    kUnknown,   // A call that we cannot see into and that looks like one.
    kStorage,   // Changes what the browser keeps.
    kData,      // Changes the app's data in memory.
    kRead,      // A request that only reads.
    kView,      // Changes the query of the URL, loads data again, or downloads it.
    kDoubtful,  // A call that we cannot see into and that does not look like a write.
    kNavigation,
    kClipboard,
    kFormValue,
    kState,  // Sets the piece of state `name`.
  };

  Kind kind = Kind::kUnknown;
  /// The unknown call, the remote procedure, the reducer's action or the state.
  std::string name;
  /// Of a request; empty if unknown.
  std::string method;
  std::string path;
  /// The `useState` call whose state is set, and what it is set to; or the key in storage.
  const Value* state = nullptr;
  const Value* value = nullptr;
  /// The calls that lead here from the handler, and the names of what they call.
  std::vector<Node> trail;
  std::vector<std::string> names;
  /// The body of a server action.
  Node remote_code;

  bool Is(Kind other) const { return kind == other; }
  bool IsRequest() const { return kind == Kind::kWrite || kind == Kind::kRead; }
  bool Changes() const { return kind <= Kind::kData; }
  /// Enough by itself to make a tool.
  bool IsSignificant() const { return kind <= Kind::kView; }
};

/// The names of two effects of the kind kState, which a rule records and a later step looks for.
inline constexpr const char* kOpensDialog = "dialog";
inline constexpr const char* kSendsToSignIn = "sign in first";

/// All that running a handler may do.
struct Trace {
  std::vector<Effect> effects;
  /// The callback props that it calls, whose effect is its parent's business.
  std::vector<std::string_view> forwards;
  /// The functions that ran, the handler first.
  std::vector<Node> functions;
  /// The names of the calls in the handler's own file.
  std::vector<std::string_view> calls;

  /// The weightiest effect, and of those the first; null if there is none.
  const Effect* Main() const;
  const Effect* Find(Effect::Kind kind) const;
  /// Every effect, the weightiest first.
  std::vector<const Effect*> ByWeight() const;
  bool IsSignificant() const { return Main() != nullptr && Main()->IsSignificant(); }
  bool Changes() const { return Main() != nullptr && Main()->Changes(); }
  bool Calls(std::string_view name) const;
  void Append(const Trace& other);
};

/// The text of a string, or of a pattern with its unknown parts; else empty.
std::string_view TextOfAddress(const Value& address);

/// A request, as a read only if both its method and its path say so.
Effect RequestEffect(std::string_view method, std::string_view url);

/// Loading another page, which is a write if its address signs out or deletes.
Effect NavigationEffect(const Value& address);

}  // namespace toolsweep
