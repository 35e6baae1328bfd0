#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/convert.h"

namespace devir::messaging {

class ChannelEnd;

/// What moves to the receiver instead of being copied. lib/ has checked both lists.
struct Transfers {
  std::vector<v8::Local<v8::ArrayBuffer>> buffers;
  std::vector<v8::Local<v8::Object>> objects;
};

/// A structured clone on its way. It belongs to no isolate and no thread.
class Message {
 public:
  struct Content {
    v8::Local<v8::Value> value;
    /// The new forms of `Transfers::objects`, or undefined if there were none.
    v8::Local<v8::Value> objects;
  };

  Message();
  Message(Message&&) noexcept;
  Message& operator=(Message&&) noexcept;
  ~Message();

  /// Nothing is transferred unless all of `value` can be cloned.
  static Result<Message> write(v8::Isolate* isolate, v8::Local<v8::Value> value,
                               const Transfers& transfers);

  /// Makes the value in `context`. What was transferred can be read only once.
  Result<Content> read(v8::Isolate* isolate, v8::Local<v8::Context> context);

  /// For a further receiver of a message without transfers.
  [[nodiscard]] Result<Message> copy() const;

  /// Whether a port of the same channel as `end` travels in this message.
  [[nodiscard]] bool carries_peer_of(const ChannelEnd& end) const;

 private:
  class Writer;
  class Reader;
  struct Attachments;

  Attachments& attachments();

  /// Numbers and most strings do without the serializer, whose set-up would be most of their cost.
  enum class Form : uint8_t { kSerialized, kNumber, kLatin1 };

  Form form_ = Form::kSerialized;
  double number_ = 0;
  Bytes data_;
  std::unique_ptr<Attachments> attachments_;
};

}  // namespace devir::messaging

namespace devir {

/// From undefined, or from an array.
template <>
struct Convert<messaging::Transfers> {
  static Result<messaging::Transfers> from_js(v8::Isolate* isolate, v8::Local<v8::Value> value);
};

}  // namespace devir
