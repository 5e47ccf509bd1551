// The evaluator's storage and budget. Its rules are in expressions.cc, names.cc, members.cc and
// control_flow.cc.
#include "worker/syntax/evaluator.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "support/hash.h"

namespace toolsweep {
namespace {

/// A wider union ends in unknown, which keeps the cost of using it bounded.
constexpr std::size_t kMaxOptions = 12;
constexpr std::size_t kMaxChainBytes = 1024;
constexpr std::size_t kUsualArenaBytes = std::size_t{32} << 10;
constexpr std::size_t kUsualSlots = 400;

/// What a value is while it is being computed. It adds nothing to a union that it flows back into.
constexpr Value kInProgress;

/// `new Store()` or `new Store(this)`, as a root store writes it both at the start and on a reset.
bool IsPlainInstance(const Value& value) {
  return value.Is(Value::Kind::kInstance) &&
         std::all_of(value.operands.begin(), value.operands.end(),
                     [](const Operand& operand) { return operand.node.Is(Syntax::kThis); });
}

bool SameValue(const Value& left, const Value& right) {
  if (&left == &right) return true;
  if (left.kind != right.kind) return false;
  if (IsPlainInstance(left) && IsPlainInstance(right)) return left.base == right.base;
  if (left.Is(Value::Kind::kFunction) && left.operands.empty() && right.operands.empty()) {
    return left.node == right.node && left.frame == right.frame && left.self == right.self;
  }
  return left.IsConstant() && left.text == right.text;
}

}  // namespace

Evaluator::Question::Question(Evaluator& evaluator) : evaluator_(evaluator) {
  if (evaluator.depth_++ == 0) {
    evaluator.steps_ = 0;
    evaluator.exhausted_ = false;
  }
  if (++evaluator.steps_ > kStepBudget || evaluator.depth_ > kDepthBudget) {
    evaluator.exhausted_ = true;
  }
}

struct Evaluator::Memo {
  struct Slot {
    MemoKey key;
    const Value* value = nullptr;
  };
  /// Slots are found by a hash of their key, which keeps the table small enough to stay in cache.
  absl::flat_hash_map<std::uint64_t, Slot*> slots;
};

Evaluator::Evaluator(Project& project, Model model)
    : project_(project),
      model_(std::move(model)),
      arena_(kUsualArenaBytes),
      memo_(std::make_unique<Memo>()) {
  memo_->slots.reserve(kUsualSlots);
}

Evaluator::~Evaluator() = default;

const Value& Evaluator::InProgress() { return kInProgress; }

const Value& Evaluator::Unknown() {
  static constexpr Value kUnknown;
  return kUnknown;
}

const Value& Evaluator::Undefined() {
  static constexpr Value kUndefined{.kind = Value::Kind::kUndefined};
  return kUndefined;
}

const Value& Evaluator::Make(const Value& value) {
  return *std::pmr::polymorphic_allocator<>(&arena_).new_object<Value>(value);
}

Operands Evaluator::Keep(Operands operands) {
  auto* kept = std::pmr::polymorphic_allocator<>(&arena_).allocate_object<Operand>(operands.size());
  std::uninitialized_copy(operands.begin(), operands.end(), kept);
  return {kept, operands.size()};
}

std::string_view Evaluator::Keep(std::string_view text) { return KeepJoined({text}); }

std::string_view Evaluator::KeepJoined(std::initializer_list<std::string_view> parts) {
  std::size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  char* const kept = std::pmr::polymorphic_allocator<>(&arena_).allocate_object<char>(size);
  char* end = kept;
  for (const std::string_view part : parts) end = std::copy(part.begin(), part.end(), end);
  return {kept, size};
}

const Frame* Evaluator::Enter(const Value& function, std::optional<Operands> arguments) {
  Operands all = arguments.value_or(Operands());
  if (!function.operands.empty()) {
    std::vector<Operand> joined(function.operands.begin(), function.operands.end());
    joined.insert(joined.end(), all.begin(), all.end());
    if (!arguments) joined.push_back({.value = &Unknown()});
    all = Keep(joined);
  }
  return std::pmr::polymorphic_allocator<>(&arena_).new_object<Frame>(
      Frame{function.node, function.frame, all, function.self, arguments || !all.empty()});
}

const Value& Evaluator::Union(const std::vector<const Value*>& options) {
  if (options.size() == 1) return *options.front();
  absl::InlinedVector<Operand, kMaxOptions + 1> distinct;
  bool has_cycle = false;
  for (const Value* value : options) {
    has_cycle = has_cycle || value == &kInProgress;
    if (value == &kInProgress) continue;
    ForEachOption(*value, [&](const Value& option) {
      const auto same = [&](const Operand& other) { return SameValue(*other.value, option); };
      if (distinct.size() > kMaxOptions || std::any_of(distinct.begin(), distinct.end(), same)) {
        return;
      }
      distinct.push_back({.value = distinct.size() == kMaxOptions ? &Unknown() : &option});
    });
  }
  if (distinct.empty()) return has_cycle ? kInProgress : Undefined();
  if (distinct.size() == 1) return *distinct.front().value;
  return Make({.kind = Value::Kind::kUnion, .operands = Keep(distinct)});
}

const Value& Evaluator::External(std::string_view package, std::string_view path) {
  return Make({.kind = Value::Kind::kExternal, .text = path, .package = package, .path = path});
}

const Value& Evaluator::Link(const Value& chain, std::string_view member) {
  if (chain.path.size() > kMaxChainBytes) return Unknown();
  Value link{.kind = chain.kind, .text = member, .base = &chain, .package = chain.package};
  link.path = chain.path.empty() ? member : KeepJoined({chain.path, ".", member});
  link.owner = chain.owner;
  link.position = chain.position;
  return Make(link);
}

const Value& Evaluator::LinkCall(const Value& chain, Operands arguments, Node site) {
  if (chain.path.size() > kMaxChainBytes) return Unknown();
  Value link = chain;
  link.node = site;
  link.base = &chain;
  link.operands = arguments;
  link.path = KeepJoined({chain.path, "()"});
  link.is_call = true;
  return Make(link);
}

const Value& Evaluator::Rebase(const Value& chain, const Value& start) {
  if (chain.base == nullptr) return start;
  const Value& base = Rebase(*chain.base, start);
  return chain.is_call ? Call(base, chain.operands, chain.node) : Get(base, chain.text);
}

const Value*& Evaluator::SlotOf(const MemoKey& key) {
  const auto bits = [](const void* address) { return reinterpret_cast<std::uintptr_t>(address); };
  // The table mixes the bits once more.
  std::uint64_t hash = std::rotl(bits(key.context), 29) + bits(key.subject) * 0x9E3779B97F4A7C15;
  for (hash += key.key.empty() ? 0 : HashOf(key.key);; ++hash) {
    Memo::Slot*& slot = memo_->slots[hash];
    if (slot == nullptr) {
      slot = std::pmr::polymorphic_allocator<>(&arena_).new_object<Memo::Slot>(
          Memo::Slot{{key.context, key.subject, key.key.empty() ? "" : Keep(key.key)}});
      return slot->value;
    }
    if (slot->key == key) return slot->value;
  }
}

const Value& Evaluator::Evaluate(const Operand& operand) {
  return operand.value != nullptr ? *operand.value : Evaluate(operand.node, operand.frame);
}

const Value& Evaluator::At(Operands operands, std::size_t position) {
  return position < operands.size() ? Evaluate(operands[position]) : Undefined();
}

const Value& Evaluator::PropsOf(Node element, const Frame* frame) {
  return Make({.kind = Value::Kind::kProps, .node = element, .frame = frame});
}

std::optional<bool> Truth(const Value& value) {
  using enum Value::Kind;
  switch (value.kind) {
    case kUndefined:
      return false;
    case kBoolean:
      return value.text == "true";
    case kNumber:
      return value.text != "0";
    case kString:
      return !value.text.empty();
    case kUnknown:
    case kExternal:
    case kParameter:
    case kPattern:
    case kUnion:
      return std::nullopt;
    default:
      return true;
  }
}

const Frame* FrameOf(Node function, const Frame* frame) {
  while (frame != nullptr && frame->function != function) frame = frame->outer;
  return frame;
}

}  // namespace toolsweep
