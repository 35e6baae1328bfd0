#include "bindings/dns/records.h"

#include <arpa/inet.h>

#include <array>

namespace devir::dns {
namespace {

std::string address_text(int family, const void* address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  ares_inet_ntop(family, address, text.data(), text.size());
  return text.data();
}

Result<Encoded> copy_of(const unsigned char* data, size_t size, Encoding encoding) {
  return Encoded{.bytes = DEVIR_TRY(Bytes::copy({data, size})), .encoding = encoding};
}

Result<RecordField> field_of(const ares_dns_rr_t* record, ares_dns_rr_key_t key) {
  size_t size = 0;
  const ares_dns_datatype_t type = ares_dns_rr_key_datatype(key);
  switch (type) {
    case ARES_DATATYPE_INADDR:
      return address_text(AF_INET, ares_dns_rr_get_addr(record, key));
    case ARES_DATATYPE_INADDR6:
      return address_text(AF_INET6, ares_dns_rr_get_addr6(record, key));
    case ARES_DATATYPE_U8:
      return uint32_t{ares_dns_rr_get_u8(record, key)};
    case ARES_DATATYPE_U16:
      return uint32_t{ares_dns_rr_get_u16(record, key)};
    case ARES_DATATYPE_U32:
      return uint32_t{ares_dns_rr_get_u32(record, key)};
    case ARES_DATATYPE_NAME:
    case ARES_DATATYPE_STR: {
      const char* text = ares_dns_rr_get_str(record, key);
      return std::string(text != nullptr ? text : "");
    }
    case ARES_DATATYPE_BIN:
    case ARES_DATATYPE_BINP: {
      const unsigned char* data = ares_dns_rr_get_bin(record, key, &size);
      return DEVIR_TRY(
          copy_of(data, size, type == ARES_DATATYPE_BIN ? Encoding::kBuffer : Encoding::kLatin1));
    }
    case ARES_DATATYPE_ABINP: {
      std::vector<Encoded> texts;
      for (size_t index = 0; index < ares_dns_rr_get_abin_cnt(record, key); ++index) {
        const unsigned char* data = ares_dns_rr_get_abin(record, key, index, &size);
        texts.push_back(DEVIR_TRY(copy_of(data, size, Encoding::kLatin1)));
      }
      return texts;
    }
    default:
      return std::string();  // Options, which no record that lib/ shows has.
  }
}

}  // namespace

Result<std::vector<Answer>> answers_of(const ares_dns_record_t& reply) {
  std::vector<Answer> answers;
  for (size_t index = 0; index < ares_dns_record_rr_cnt(&reply, ARES_SECTION_ANSWER); ++index) {
    const ares_dns_rr_t* record = ares_dns_record_rr_get_const(&reply, ARES_SECTION_ANSWER, index);
    const ares_dns_rec_type_t type = ares_dns_rr_get_type(record);
    size_t key_count = 0;
    const ares_dns_rr_key_t* keys = ares_dns_rr_get_keys(type, &key_count);
    std::vector<RecordField> fields;
    for (const ares_dns_rr_key_t key : std::span(keys, key_count)) {
      fields.push_back(DEVIR_TRY(field_of(record, key)));
    }
    answers.emplace_back(type, ares_dns_rr_get_ttl(record), std::move(fields));
  }
  return answers;
}

}  // namespace devir::dns
