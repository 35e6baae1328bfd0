#include "bindings/fs/values.h"

#include <sys/sysmacros.h>

#include "engine/call.h"

namespace devir {
namespace {

constexpr const char* kModule = "internal/fs/values";
const LibraryExport kMakeStats{.module = kModule, .name = "makeStats"};
const LibraryExport kMakeBigIntStats{.module = kModule, .name = "makeBigIntStats"};
const LibraryExport kMakeStatFs{.module = kModule, .name = "makeStatFs"};
const LibraryExport kMakeBuffer{.module = kModule, .name = "makeBuffer"};
const LibraryExport kMakeListing{.module = kModule, .name = "makeListing"};

template <std::integral T>
v8::Local<v8::Value> number(v8::Isolate* isolate, T value, bool as_bigint) {
  if (!as_bigint) return *to_js(isolate, value);
  if constexpr (std::is_signed_v<T>) {
    return v8::BigInt::New(isolate, value);
  } else {
    return v8::BigInt::NewFromUnsigned(isolate, value);
  }
}

JsResult call_with_numbers(v8::Isolate* isolate, const LibraryExport& function, bool as_bigint,
                           auto... values) {
  return call(isolate, function, number(isolate, values, as_bigint)...);
}

}  // namespace

JsResult Convert<fs::Status>::to_js(v8::Isolate* isolate, const fs::Status& status) {
  const struct statx& of = status.fields;
  return call_with_numbers(isolate, status.as_bigint ? kMakeBigIntStats : kMakeStats,
                           status.as_bigint, of.stx_atime.tv_sec, of.stx_atime.tv_nsec,
                           of.stx_mtime.tv_sec, of.stx_mtime.tv_nsec, of.stx_ctime.tv_sec,
                           of.stx_ctime.tv_nsec, of.stx_btime.tv_sec, of.stx_btime.tv_nsec,
                           makedev(of.stx_dev_major, of.stx_dev_minor), of.stx_mode, of.stx_nlink,
                           of.stx_uid, of.stx_gid, makedev(of.stx_rdev_major, of.stx_rdev_minor),
                           of.stx_blksize, of.stx_ino, of.stx_size, of.stx_blocks);
}

JsResult Convert<fs::VolumeStatus>::to_js(v8::Isolate* isolate, const fs::VolumeStatus& status) {
  auto make = [&](auto... values) {
    return call_with_numbers(isolate, kMakeStatFs, status.as_bigint, values...);
  };
  return std::apply(make, status.fields);
}

JsResult Convert<fs::Content>::to_js(v8::Isolate* isolate, fs::Content content) {
  if (content.encoding == Encoding::kBuffer) {
    return call(isolate, kMakeBuffer, std::move(content.bytes));
  }
  return Convert<Encoded>::to_js(isolate, std::move(content));
}

JsResult Convert<fs::Listing>::to_js(v8::Isolate* isolate, const fs::Listing& listing) {
  // Latin-1 keeps every byte, for the other encodings to start from.
  const Encoding carrier =
      listing.encoding == Encoding::kUtf8 ? Encoding::kUtf8 : Encoding::kLatin1;
  const auto names = DEVIR_TRY(encode(isolate, as_bytes(listing.names), carrier));
  if (!listing.with_types) return call(isolate, kMakeListing, names, listing.encoding);
  return call(isolate, kMakeListing, names, listing.encoding, listing.types, listing.folders);
}

}  // namespace devir
