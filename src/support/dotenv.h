#pragma once

#include <map>
#include <string>
#include <string_view>

namespace devir {

/// The variables of a .env file. Lines that assign nothing are skipped, and `$` is plain text.
std::map<std::string, std::string> parse_dotenv(std::string_view text);

}  // namespace devir
