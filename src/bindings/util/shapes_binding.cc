// Tells lib/ which objects share a hidden class, so that it can study each class once.
//
// While an object keeps its properties out of a dictionary, its hidden class fixes its prototype
// and the names, order and attributes of its named properties. Asking for those one object at a
// time is most of the cost of `inspect` and of deep comparison.

#include <array>

#include "engine/function.h"
#include "runtime/instance.h"

namespace devir {
namespace {

using v8::internal::Address;
using v8::internal::Internals;

// An object's header is its hidden class, then these two.
constexpr int kPropertiesOffset = v8::internal::kApiTaggedSize;
constexpr int kElementsOffset = 2 * v8::internal::kApiTaggedSize;
static_assert(Internals::kJSObjectHeaderSize == kElementsOffset + v8::internal::kApiTaggedSize);

constexpr int32_t kNoShape = 0;
constexpr int32_t kSlotCount = 256;

Address address_of(v8::Local<v8::Value> value) {
  return v8::internal::ValueHelper::ValueAsAddress(*value);
}

/// The instance type of what a field of the header points to, or -1 if it holds a small integer.
int type_at(Address object, int offset) {
  const Address field = Internals::ReadTaggedPointerField(object, offset);
  return Internals::HasHeapObjectTag(field) ? Internals::GetInstanceType(field) : -1;
}

class Shapes {
 public:
  /// Learns V8's numbers for its kinds of storage from samples, as its headers do not give them.
  explicit Shapes(Instance& instance) : isolate_(instance.isolate()) {
    std::array<v8::Local<v8::Name>, 1> names{
        v8::String::NewFromUtf8Literal(isolate_, "4000000000")};
    std::array<v8::Local<v8::Value>, 1> values{v8::Null(isolate_)};
    const Address slow =
        address_of(v8::Object::New(isolate_, values[0], names.data(), values.data(), 1));
    property_dictionary_ = type_at(slow, kPropertiesOffset);
    element_dictionary_ = type_at(slow, kElementsOffset);
    array_ = Internals::GetInstanceType(address_of(v8::Array::New(isolate_)));
    // This one is in V8's read-only space, and never moves.
    no_elements_ =
        Internals::ReadTaggedPointerField(address_of(v8::Object::New(isolate_)), kElementsOffset);
    isolate_->AddGCEpilogueCallback(forget, this, v8::kGCTypeMarkSweepCompact);
  }
  Shapes(const Shapes&) = delete;
  Shapes& operator=(const Shapes&) = delete;
  ~Shapes() { isolate_->RemoveGCEpilogueCallback(forget, this); }

  int32_t id_of(Address object) {
    if (!is_described_by_class(object)) return kNoShape;
    const Address hidden_class = Internals::LoadMap(object);
    constexpr Address kGoldenRatio = 0x9E3779B97F4A7C15;
    const auto index = static_cast<int32_t>((hidden_class * kGoldenRatio) >> 56U);
    Slot& slot = slots_[static_cast<size_t>(index)];
    if (slot.hidden_class != hidden_class) {
      if (slot.generation == kLastGeneration) return kNoShape;
      slot = {.hidden_class = hidden_class, .generation = slot.generation + 1};
    }
    return (slot.generation * kSlotCount) + index;
  }

 private:
  static constexpr int32_t kLastGeneration = (INT32_MAX / kSlotCount) - 1;

  struct Slot {
    Address hidden_class = 0;
    int32_t generation = 0;
  };

  [[nodiscard]] bool is_described_by_class(Address object) const {
    if (!Internals::HasHeapObjectTag(object)) return false;
    const int type = Internals::GetInstanceType(object);
    if (type != array_ && type != Internals::kJSObjectType) return false;
    if (type_at(object, kPropertiesOffset) == property_dictionary_) return false;
    if (type == array_) return type_at(object, kElementsOffset) != element_dictionary_;
    return Internals::ReadTaggedPointerField(object, kElementsOffset) == no_elements_;
  }

  /// Only a full collection moves or frees a hidden class.
  static void forget(v8::Isolate* /*isolate*/, v8::GCType /*type*/, v8::GCCallbackFlags /*flags*/,
                     void* self) {
    for (Slot& slot : static_cast<Shapes*>(self)->slots_) slot.hidden_class = 0;
  }

  v8::Isolate* isolate_;
  int property_dictionary_ = 0;
  int element_dictionary_ = 0;
  int array_ = 0;
  Address no_elements_ = 0;
  std::array<Slot, kSlotCount> slots_;
};

int32_t shape_id(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  auto& shapes = Instance::of(isolate).state<Shapes>();  // May allocate, and so move `value`.
  return shapes.id_of(address_of(value));
}

constexpr Export kExports[] = {
    function<shape_id>("shapeId"),
    constant("SLOT_COUNT", kSlotCount),
};

}  // namespace

extern constexpr Binding shapes_binding{kExports};

}  // namespace devir
