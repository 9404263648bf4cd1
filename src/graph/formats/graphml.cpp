// GraphML. Every edge is written with a source and a target, since common readers refuse a mix of
// directed and undirected edges, and its `mark` says what it is.
#include <expat.h>

#include <algorithm>

#include "base/csv/cells.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "graph/draft.hpp"
#include "graph/formats/formats.hpp"

namespace causant {
namespace {

std::string escaped(std::string_view name) {
  if (!csv::is_utf8(name)) fail(Status::bad_data, "GraphML cannot hold a name that is not UTF-8");
  std::string text;
  for (const char letter : name) {
    if (std::string_view("&<>\"\t\n\r").find(letter) != std::string_view::npos) {
      text += concat("&#", static_cast<int>(letter), ";");
    } else if (static_cast<unsigned char>(letter) < ' ') {
      fail(Status::bad_data, "GraphML cannot hold the control character in ", in_quotes(name));
    } else {
      text += letter;
    }
  }
  return text;
}

// A graph, node or edge: its attributes, and its data by the names of their keys.
using Element = std::map<std::string, std::string>;

class Document {
 public:
  explicit Document(std::string_view text) : parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
    if (!parser_) throw std::bad_alloc();
    limits::kTextBytes.check(text.size());
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), callback<&Document::open>, callback<&Document::close>);
    XML_SetCharacterDataHandler(parser_.get(), callback<&Document::add_text>);
    XML_SetStartDoctypeDeclHandler(parser_.get(), callback<&Document::open_doctype>);
    if (XML_Parse(parser_.get(), text.data(), text.size(), XML_TRUE) == XML_STATUS_OK) return;
    if (failure_) std::rethrow_exception(failure_);
    if (XML_GetErrorCode(parser_.get()) == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
    fail(Status::bad_data, "line ", XML_GetCurrentLineNumber(parser_.get()), ": ",
         XML_ErrorString(XML_GetErrorCode(parser_.get())));
  }

  std::vector<Element> graphs, nodes, edges;

 private:
  // An exception must not pass through expat.
  template <auto member, class... Arguments>
  static void callback(void* user, Arguments... arguments) noexcept {
    auto* self = static_cast<Document*>(user);
    try {
      if (!self->failure_) (self->*member)(arguments...);
    } catch (...) {
      self->failure_ = std::current_exception();
      XML_StopParser(self->parser_.get(), XML_FALSE);
    }
  }

  std::vector<Element>* list_of(std::string_view tag) {
    if (tag == "graph") return &graphs;
    if (tag == "node") return &nodes;
    return tag == "edge" ? &edges : nullptr;
  }

  // Entities and default attributes could multiply a short text into any length.
  void open_doctype(const char* /*name*/, const char* /*system*/, const char* /*id*/,
                    int declares) {
    if (declares) fail(Status::bad_data, "GraphML may not declare anything inside its DOCTYPE");
  }

  void open(const char* name, const char** attributes) {
    limits::kTextDepth.check(++depth_);
    const std::string_view tag = name;
    Element element;
    for (; *attributes; attributes += 2) element[attributes[0]] = attributes[1];
    if (tag == "hyperedge") fail(Status::bad_data, "a causal graph has no hyperedges");
    // No key that is read has a longer name.
    if (tag == "key") key_names_[element["id"]] = ascii_lower(element["attr.name"].substr(0, 8));
    if (tag == "data" && owner_) key_ = "data " + key_names_[element["key"]];
    if (std::vector<Element>* list = list_of(tag)) {
      list->push_back(std::move(element));
      owner_ = list;
      limits::kEdges.check(list->size());
    }
  }

  void close(const char* name) {
    --depth_;
    key_.clear();
    if (list_of(name)) owner_ = graphs.empty() ? nullptr : &graphs;
  }

  void add_text(const char* text, int size) {
    if (!key_.empty()) owner_->back()[key_].append(text, size);
  }

  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_;
  std::exception_ptr failure_;
  std::map<std::string, std::string> key_names_;
  // The last of this list owns the data being read, if there is a key.
  std::vector<Element>* owner_ = nullptr;
  std::string key_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string to_graphml(const DescribedGraph& described) {
  const std::vector<std::string>& names = described.graph.names();
  std::string text = concat(R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="kind" for="graph" attr.name="kind" attr.type="string"/>
  <key id="mark" for="edge" attr.name="mark" attr.type="string"/>
  <graph edgedefault="directed">
    <data key="kind">)",
                            described.kind(), "</data>\n");
  for (const std::string& name : names) text += concat("    <node id=\"", escaped(name), "\"/>\n");
  for (const Edge& edge : described.edges) {
    const std::string mark = edge.mark;
    text += concat("    <edge source=\"", escaped(names[edge.from]), "\" target=\"",
                   escaped(names[edge.to]), R"("><data key="mark">)",
                   mark[0] == '<' ? "&lt;->" : mark, "</data></edge>\n");
  }
  return text + "  </graph>\n</graphml>\n";
}

DescribedGraph from_graphml(std::string_view text) {
  Document document(text);
  if (document.graphs.size() != 1) {
    fail(Status::bad_data, "it must hold one <graph>, but holds ", document.graphs.size());
  }
  GraphDraft draft;
  // igraph and Gephi number their nodes, and keep the names as data.
  std::map<std::string, std::string> names;
  for (Element& node : document.nodes) {
    const char* key = node.contains("data name")    ? "data name"
                      : node.contains("data label") ? "data label"
                                                    : "id";
    draft.add_node(names[node["id"]] = node[key]);
  }
  const bool is_usually_directed = document.graphs[0]["edgedefault"] != "undirected";
  bool is_undirected = !is_usually_directed;
  for (Element& edge : document.edges) {
    for (const char* end : {"source", "target"}) {
      if (!names.contains(edge[end]))
        fail(Status::bad_data, "an edge's ", end, ", ", in_quotes(edge[end]), ", is not a node");
    }
    const bool is_directed =
        edge.contains("directed") ? edge["directed"] == "true" : is_usually_directed;
    edge.emplace("data mark", is_directed ? "-->" : "---");
    is_undirected &= trim(edge["data mark"]) == "---";
    draft.add_edge(names[edge["source"]], trim(edge["data mark"]), names[edge["target"]]);
  }
  if (is_undirected) document.graphs[0].emplace("data kind", "undirected");
  return draft.finish(trim(document.graphs[0]["data kind"]));
}

}  // namespace causant
