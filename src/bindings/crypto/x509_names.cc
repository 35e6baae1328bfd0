#include "bindings/crypto/x509_names.h"

#include <openssl/x509v3.h>

#include <array>
#include <cstdio>

namespace devir::crypto {
namespace {

constexpr unsigned long kUnescapedUtf8 = ASN1_STRFLGS_UTF8_CONVERT;

Result<std::string> print_name(const X509_NAME* name, unsigned long flags) {
  const BioPointer sink = DEVIR_TRY(writing_bio());
  if (X509_NAME_print_ex(sink.get(), name, 0, flags) < 0) return openssl_error();
  return std::string(as_text(contents_of(sink)));
}

ByteView bytes_in(const ASN1_STRING* string) {
  return {ASN1_STRING_get0_data(string), static_cast<size_t>(ASN1_STRING_length(string))};
}

/// Fails for a string that is not valid in its own type.
Result<std::string> to_text(const ASN1_STRING* string) {
  uint8_t* text = nullptr;
  const int size = ASN1_STRING_to_UTF8(&text, string);
  if (size < 0) return openssl_error();
  const OpensslMemory<uint8_t> owned(text);
  return std::string(as_text({text, static_cast<size_t>(size)}));
}

std::string format_address(ByteView address) {
  const bool is_v4 = address.size() == 4;
  if (!is_v4 && address.size() != 16) {
    return "<invalid length=" + std::to_string(address.size()) + ">";
  }
  std::string text;
  for (size_t index = 0; index < address.size(); index += is_v4 ? 1 : 2) {
    std::array<char, 8> piece{};
    if (is_v4) {
      std::snprintf(piece.data(), piece.size(), ".%u", address[index]);
    } else {
      std::snprintf(piece.data(), piece.size(), ":%X", (address[index] << 8) | address[index + 1]);
    }
    text += piece.data();
  }
  return text.substr(1);
}

std::string format_other_name(const OTHERNAME* name) {
  struct Known {
    int nid;
    int type;
    const char* label;
  };
  static constexpr Known kKnown[] = {
      {NID_id_on_SmtpUTF8Mailbox, V_ASN1_UTF8STRING, "SmtpUTF8Mailbox:"},
      {NID_XmppAddr, V_ASN1_UTF8STRING, "XmppAddr:"},
      {NID_SRVName, V_ASN1_IA5STRING, "SRVName:"},
      {NID_ms_upn, V_ASN1_UTF8STRING, "UPN:"},
      {NID_NAIRealm, V_ASN1_UTF8STRING, "NAIRealm:"},
  };
  for (const Known& known : kKnown) {
    if (known.nid != OBJ_obj2nid(name->type_id) || known.type != name->value->type) continue;
    if (const auto text = to_text(name->value->value.asn1_string)) return known.label + *text;
  }
  return "<unsupported>";
}

Result<NamePart> describe(const GENERAL_NAME* name) {
  switch (name->type) {
    case GEN_DNS:
      return NamePart("DNS", DEVIR_TRY(to_text(name->d.dNSName)));
    case GEN_EMAIL:
      return NamePart("email", DEVIR_TRY(to_text(name->d.rfc822Name)));
    case GEN_URI:
      return NamePart("URI", DEVIR_TRY(to_text(name->d.uniformResourceIdentifier)));
    case GEN_IPADD:
      return NamePart("IP Address", format_address(bytes_in(name->d.iPAddress)));
    case GEN_RID:
      return NamePart("Registered ID", oid_text(name->d.registeredID));
    case GEN_DIRNAME: {
      constexpr auto kFlags = XN_FLAG_RFC2253 & ~(ASN1_STRFLGS_ESC_MSB | ASN1_STRFLGS_ESC_CTRL);
      return NamePart("DirName", DEVIR_TRY(print_name(name->d.directoryName, kFlags)));
    }
    case GEN_OTHERNAME:
      return NamePart("othername", format_other_name(name->d.otherName));
    default:
      return NamePart(name->type == GEN_X400 ? "X400Name" : "EdiPartyName", "<unsupported>");
  }
}

template <class T, auto Free>
CPointer<T, Free> extension_of(const X509* certificate, int nid) {
  const ErrorScope errors;
  return CPointer<T, Free>(static_cast<T*>(X509_get_ext_d2i(certificate, nid, nullptr, nullptr)));
}

}  // namespace

std::string oid_text(const ASN1_OBJECT* object) {
  std::array<char, 256> text{};
  OBJ_obj2txt(text.data(), text.size(), object, 1);
  return text.data();
}

Result<std::string> format_name(const X509_NAME* name) {
  return print_name(name, kUnescapedUtf8 | ASN1_STRFLGS_ESC_2253 | ASN1_STRFLGS_ESC_CTRL |
                              XN_FLAG_SEP_MULTILINE | XN_FLAG_FN_SN);
}

Result<std::vector<NamePart>> name_parts(const X509_NAME* name) {
  std::vector<NamePart> parts;
  for (int index = 0; index < X509_NAME_entry_count(name); ++index) {
    const X509_NAME_ENTRY* entry = X509_NAME_get_entry(name, index);
    const ASN1_OBJECT* type = X509_NAME_ENTRY_get_object(entry);
    const int nid = OBJ_obj2nid(type);
    std::string value = DEVIR_TRY(to_text(X509_NAME_ENTRY_get_data(entry)));
    parts.emplace_back(nid == NID_undef ? oid_text(type) : OBJ_nid2sn(nid), std::move(value));
  }
  return parts;
}

Result<std::optional<std::vector<NamePart>>> alternative_names(const X509* certificate) {
  const auto names =
      extension_of<GENERAL_NAMES, GENERAL_NAMES_free>(certificate, NID_subject_alt_name);
  if (!names) return std::nullopt;
  std::vector<NamePart> parts;
  for (int index = 0; index < sk_GENERAL_NAME_num(names.get()); ++index) {
    parts.push_back(DEVIR_TRY(describe(sk_GENERAL_NAME_value(names.get(), index))));
  }
  return parts;
}

Result<std::optional<std::vector<NamePart>>> information_access(const X509* certificate) {
  const auto entries =
      extension_of<AUTHORITY_INFO_ACCESS, AUTHORITY_INFO_ACCESS_free>(certificate, NID_info_access);
  if (!entries) return std::nullopt;
  std::vector<NamePart> parts;
  for (int index = 0; index < sk_ACCESS_DESCRIPTION_num(entries.get()); ++index) {
    const ACCESS_DESCRIPTION* entry = sk_ACCESS_DESCRIPTION_value(entries.get(), index);
    const int nid = OBJ_obj2nid(entry->method);
    NamePart part = DEVIR_TRY(describe(entry->location));
    part.first =
        (nid == NID_undef ? oid_text(entry->method) : OBJ_nid2ln(nid)) + " - " + part.first;
    parts.push_back(std::move(part));
  }
  return parts;
}

}  // namespace devir::crypto
