#include "server/cli/output/print_lint_reports.h"

#include "index/lint/linter.h"
#include "protocol/json_writer.h"
#include "protocol/uri.h"
#include "server/render/escaping.h"

#include <format>

namespace tracelsp::cli {
namespace {

/// `path:line:column: warning: description [check]`
void appendReportRow(std::string &row, const LintReport &report, const IndexSet &indexes,
                     const StandardOutput &output) {
  const Message &message = report.message;
  output.appendColored(row, TerminalColor::Path,
                       escapeText(indexes.getDisplayPath(message.getFile())));
  output.appendColored(row += ':', TerminalColor::Number, std::to_string(message.getLine()));
  output.appendColored(row += std::format(":{}: ", message.getByteColumn()), TerminalColor::Notice,
                       "warning");
  appendEscapedText(row += ": ", report.description);
  output.appendColored(row += ' ', TerminalColor::Dim,
                       std::format("[{}]", getLintCheckName(report.check)));
}

void appendReportJson(std::string &row, const LintReport &report, const IndexSet &indexes) {
  const Range range = report.message.getRange();
  JsonWriter json(row);
  json.writeObject([&] {
    writeMembers(json, "check", getLintCheckName(report.check), "path", report.message.getPath(),
                 "line", range.start.line, "column", range.start.column, "endLine", range.end.line,
                 "endColumn", range.end.column, "message", report.description);
    if (indexes.getRoots().size() > 1)
      writeMembers(json, "root", indexes.getRoot(report.message.getFile()).directory.path);
    if (report.fix)
      writeObject(json.writeKey("fix"), "line", report.fix->position.line, "column",
                  report.fix->position.column, "insert", report.fix->insertedText);
  });
}

std::string getSarifBaseId(size_t rootIndex) {
  return rootIndex == 0 ? "SRCROOT" : std::format("SRCROOT{}", rootIndex + 1);
}

void writeSarifArtifact(JsonWriter &json, const IndexedFile &file, const IndexSet &indexes) {
  const std::string uri = protocol::convertPathToUri('/' + file.path);
  writeObject(json.writeKey("artifactLocation"), "uri",
              std::string_view(uri).substr(std::string_view("file:///").size()), "uriBaseId",
              getSarifBaseId(indexes.getSnapshot().getRootIndex(file)));
}

void writeSarifRegion(JsonWriter &json, Range range) {
  writeObject(json, "startLine", range.start.line, "startColumn", range.start.column, "endLine",
              range.end.line, "endColumn", range.end.column);
}

/// Writes the member `key`: an array of one object.
void writeSingleton(JsonWriter &json, std::string_view key, const auto &writeContent) {
  json.writeKey(key).writeArray([&] { json.writeObject(writeContent); });
}

void writeSarifResult(JsonWriter &json, const LintReport &report, const IndexSet &indexes) {
  const IndexedFile &file = report.message.getFile();
  writeMembers(json, "ruleId", getLintCheckName(report.check), "ruleIndex",
               static_cast<unsigned>(report.check), "level", "warning");
  writeObject(json.writeKey("message"), "text", escapeText(report.description));
  writeSingleton(json, "locations", [&] {
    json.writeKey("physicalLocation").writeObject([&] {
      writeSarifArtifact(json, file, indexes);
      writeSarifRegion(json.writeKey("region"), report.message.getRange());
    });
  });
  if (!report.fix)
    return;
  const LintFix &fix = *report.fix;
  writeSingleton(json, "fixes", [&] {
    writeObject(json.writeKey("description"), "text", fix.title);
    writeSingleton(json, "artifactChanges", [&] {
      writeSarifArtifact(json, file, indexes);
      writeSingleton(json, "replacements", [&] {
        writeSarifRegion(json.writeKey("deletedRegion"), {fix.position, fix.position});
        writeObject(json.writeKey("insertedContent"), "text", fix.insertedText);
      });
    });
  });
}

void writeSarifRun(JsonWriter &json, std::span<const LintReport> reports, const IndexSet &indexes) {
  json.writeKey("tool").writeObject([&] {
    json.writeKey("driver").writeObject([&] {
      writeMembers(json, "name", "tracelsp", "version", TRACELSP_VERSION);
      json.writeKey("rules").writeObjects(lintCheckNames, [&](const std::string_view &name) {
        writeMembers(json, "id", name);
        writeObject(json.writeKey("shortDescription"), "text",
                    getLintCheckSummary(static_cast<LintCheck>(&name - lintCheckNames.data())));
      });
    });
  });
  json.writeKey("originalUriBaseIds").writeObject([&] {
    for (size_t index = 0; index < indexes.getRoots().size(); ++index) {
      const std::string uri = protocol::convertPathToUri(indexes.getRoots()[index].directory.path);
      writeObject(json.writeKey(getSarifBaseId(index)), "uri",
                  uri.ends_with('/') ? uri : uri + '/');
    }
  });
  writeMembers(json, "columnKind", "utf16CodeUnits");
  json.writeKey("results").writeObjects(
      reports, [&](const LintReport &report) { writeSarifResult(json, report, indexes); });
}

} // namespace

void printLintReports(std::span<const LintReport> reports, const IndexSet &indexes,
                      std::string_view format, StandardOutput &output) {
  std::string row;
  if (format == "sarif") {
    JsonWriter json(row);
    json.writeObject([&] {
      writeMembers(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json", "version",
                   "2.1.0");
      writeSingleton(json, "runs", [&] { writeSarifRun(json, reports, indexes); });
    });
    output << row << '\n';
    return;
  }
  for (const LintReport &report : reports) {
    row.clear();
    if (format == "json")
      appendReportJson(row, report, indexes);
    else
      appendReportRow(row, report, indexes, output);
    if (!(output << row << '\n').isWritable())
      break;
  }
}

} // namespace tracelsp::cli
