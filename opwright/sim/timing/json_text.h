// Spells the model's results as JSON.
#pragma once

#include <charconv>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

namespace opwright::sim::timing {

using Fields = std::vector<std::pair<std::string, std::string>>;

// Unlike printf, to_chars ignores the locale.
inline std::string Number(double value)
{
    char text[32];
    return {text, std::to_chars(text, text + sizeof text, value).ptr};
}

inline std::string Text(const std::string& text)
{
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ') {
            char escape[8];
            std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(c));
            quoted += escape;
        } else {
            quoted += c;
        }
    }
    return quoted + '"';
}

inline std::string Member(const std::string& name, const std::string& value) { return Text(name) + ": " + value; }

inline std::string Members(const Fields& fields)
{
    std::string text;
    for (const auto& [name, value] : fields) text += (text.empty() ? "" : ", ") + Member(name, value);
    return text;
}

inline std::string Object(const Fields& fields) { return "{" + Members(fields) + "}"; }

inline std::string Array(const std::vector<std::string>& items)
{
    std::string text;
    for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
    return "[" + text + "]";
}

}  // namespace opwright::sim::timing
