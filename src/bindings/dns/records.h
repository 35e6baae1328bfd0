#pragma once

#include <ares.h>

#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "support/encoding.h"

namespace devir::dns {

using RecordField = std::variant<uint32_t, std::string, Encoded, std::vector<Encoded>>;

/// The type's number, the time to live, and the fields in the order of the wire format.
using Answer = std::tuple<int, uint32_t, std::vector<RecordField>>;

/// The answer section of a reply.
Result<std::vector<Answer>> answers_of(const ares_dns_record_t& reply);

}  // namespace devir::dns
