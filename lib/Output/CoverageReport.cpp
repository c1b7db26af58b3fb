#include "Output/CoverageReport.h"
#include "Model/Finding.h"
#include "Output/Sources.h"
#include "Output/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace gputidy {

constexpr size_t MaxFunctionsShown = 5;

namespace {

struct Words {
  StringLiteral InText;
  StringLiteral InJson;
};

} // namespace

// In the order of PlaceKind and of Reason.
constexpr Words KindNames[] = {{"kernel", "kernels"},
                               {"launch", "launches"},
                               {"compute region", "regions"},
                               {"copy", "copies"},
                               {"release", "releases"}};
constexpr Words ReasonNames[] = {
    {"judged", "judged"},
    {"body out of sight", "bodyOutOfSight"},
    {"limit", "limit"},
    {"unsupported construct", "unsupportedConstruct"},
    {"size unknown", "sizeUnknown"},
    {"pointer of unknown origin", "originUnknown"},
    {"not reached", "notReached"},
    {"parse error", "parseError"},
    {"template not instantiated", "notInstantiated"}};
static_assert(std::size(ReasonNames) ==
              to_underlying(Reason::NotInstantiated) + 1);

namespace {

using ByReason = std::array<size_t, std::size(ReasonNames)>;

struct Counts {
  void add(const CountedPlace &Place) {
    ++ByKind[to_underlying(Place.Kind)][to_underlying(Place.Why)];
    ++Together[to_underlying(Place.Why)];
  }

  std::array<ByReason, std::size(KindNames)> ByKind = {};
  ByReason Together = {};
};

struct Tally {
  template <typename Places> explicit Tally(const Places &All) {
    for (const CountedPlace &Place : make_second_range(All)) {
      ByFile[Place.File].add(Place);
      Total.add(Place);
    }
  }

  std::map<StringRef, Counts> ByFile;
  Counts Total;
};

} // namespace

void CoverageReport::add(CountedPlace New) {
  const auto [Entry, IsNew] =
      All.try_emplace({New.File, New.Offset, New.Kind}, New);
  if (New.Why < Entry->second.Why)
    Entry->second = std::move(New);
}

static std::string explain(const CountedPlace &Place) {
  return ReasonNames[to_underlying(Place.Why)].InText.str() +
         (Place.What.empty() ? "" : ": " + Place.What);
}

constexpr unsigned ColumnWidth = 12;

static void printRow(const Counts &Row, StringRef Name, raw_ostream &Out) {
  for (const ByReason &Kind : Row.ByKind)
    Out << right_justify(
        sum_of(Kind) == 0 ? "-" : utostr(Kind[0]) + "/" + utostr(sum_of(Kind)),
        ColumnWidth);
  SmallVector<std::string> Reasons;
  for (const auto [Why, Count] : drop_begin(zip(ReasonNames, Row.Together)))
    if (Count > 0)
      Reasons.push_back(grouped(Count) + " " + Why.InText.str());
  Out << "  " << Name
      << (Reasons.empty() ? "" : " (" + join(Reasons, ", ") + ")") << '\n';
}

/// The lines with the highest counts first.
static void printRanking(StringRef Title,
                         const std::map<std::string, size_t> &Counted,
                         size_t Most, raw_ostream &Out) {
  std::vector<std::pair<std::string, size_t>> Lines(Counted.begin(),
                                                    Counted.end());
  stable_sort(Lines,
              [](const auto &A, const auto &B) { return A.second > B.second; });
  if (!Lines.empty())
    Out << Title << '\n';
  for (const auto &[Text, Count] : ArrayRef(Lines).take_front(Most))
    Out << right_justify(grouped(Count), ColumnWidth) << "  " << Text << '\n';
}

std::map<std::string, size_t> CoverageReport::countUnsupported() const {
  std::map<std::string, size_t> Counted;
  for (const std::string &What : make_second_range(Unsupported))
    ++Counted[What];
  return Counted;
}

void CoverageReport::print(raw_ostream &Out, bool Verbose) const {
  Sources Files;
  std::map<std::string, size_t> Reasons;
  std::map<std::string, size_t> Functions;
  for (const CountedPlace &Place : make_second_range(All)) {
    if (Verbose)
      Out << Files.placeOf(Place.File, Place.Offset) << ": "
          << KindNames[to_underlying(Place.Kind)].InText << ": "
          << (Place.Why == Reason::Judged ? "" : "not judged, ")
          << explain(Place) << '\n';
    if (Place.Why == Reason::Judged)
      continue;
    const bool NamesFunction = Place.Why == Reason::OutOfSight;
    ++Reasons[NamesFunction ? explain({"", 0, {}, Place.Why, "", ""})
                            : explain(Place)];
    if (NamesFunction)
      ++Functions[Place.What + (Place.Wrapper.empty()
                                    ? " (no wrapper option fits)"
                                    : " (if it is such a wrapper, set " +
                                          Place.Wrapper + ")")];
  }
  for (const auto &[At, What] : Unsupported)
    if (Verbose)
      Out << Files.placeOf(At.first, At.second) << ": unsupported: " << What
          << '\n';

  Out << "Coverage, as judged/seen:\n";
  for (const Words &Kind : KindNames)
    Out << right_justify(Kind.InJson, ColumnWidth);
  Out << "  file (why not judged)\n";
  const Tally Counted(All);
  for (const auto &[File, Row] : Counted.ByFile)
    printRow(Row, shownPath(File), Out);
  printRow(Counted.Total, "total", Out);
  printRanking("Not judged, by reason:", Reasons, SIZE_MAX, Out);
  printRanking("Unsupported constructs, whose values are unknown:",
               countUnsupported(), SIZE_MAX, Out);
  printRanking("Functions out of sight, by the places that they cost:",
               Functions, MaxFunctionsShown, Out);
}

static json::Object asJson(const Counts &Row) {
  json::Object Result;
  for (const auto [Kind, Counted] : zip(KindNames, Row.ByKind)) {
    json::Object Others;
    for (const auto [Why, Count] : drop_begin(zip(ReasonNames, Counted)))
      if (Count > 0)
        Others[Why.InJson] = Count;
    Result[Kind.InJson] = json::Object{{"seen", sum_of(Counted)},
                                       {"judged", Counted[0]},
                                       {"notJudged", std::move(Others)}};
  }
  return Result;
}

json::Object
CoverageReport::asJson(function_ref<std::string(StringRef)> UriOf) const {
  const Tally Counted(All);
  json::Object Files;
  for (const auto &[File, Row] : Counted.ByFile)
    Files[UriOf(File)] = gputidy::asJson(Row);
  json::Object Constructs;
  for (const auto &[What, Count] : countUnsupported())
    Constructs[What] = Count;
  return json::Object{{"total", gputidy::asJson(Counted.Total)},
                      {"unsupported", std::move(Constructs)},
                      {"files", std::move(Files)}};
}

} // namespace gputidy
