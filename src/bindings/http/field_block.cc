#include "bindings/http/field_block.h"

#include <algorithm>

namespace devir::http {

uint8_t common_number(std::string_view name) {
  auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter; };
  for (size_t index = 0; index < kCommonNames.size(); ++index) {
    if (std::ranges::equal(name, kCommonNames[index], {}, lower)) {
      return static_cast<uint8_t>(index + 1);
    }
  }
  return 0;
}

void FieldBlock::add_to_name(std::string_view part) {
  if (text_.size() == field_start_) text_.push_back(0);
  text_.append(part);
}

uint8_t FieldBlock::end_name() {
  add_to_name({});
  const uint8_t number = common_number(text().substr(field_start_ + 1));
  text_[field_start_] = static_cast<char>(number);
  text_.push_back(':');
  ++count_;
  return number;
}

void FieldBlock::end_value() {
  if (text_.size() == field_start_) return;
  while (text_.back() == ' ' || text_.back() == '\t') text_.pop_back();
  text_.push_back('\n');
  field_start_ = text_.size();
}

void FieldBlock::clear() {
  text_.clear();
  field_start_ = count_ = 0;
}

}  // namespace devir::http
