"""The speed baseline: the same job as people write it today with spaCy, PyTextRank, NetworkX and rdflib.

    python -m benchmarks.judges.plain_stack CORPUS.jsonl OUT.nt [TERMS.txt]

Needs spacy, en_core_web_sm, pytextrank, networkx and rdflib. It does less than the product:
no LaTeX handling, links, definitions, hierarchy or persistent store.
"""

import json
import sys
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from urllib.parse import quote

import networkx as nx
import pytextrank  # noqa: F401  (registers the pipeline component)
import spacy
from rdflib import RDF, SKOS, Graph, Literal, Namespace

EX = Namespace("https://example.org/")

nlp = spacy.load("en_core_web_sm")
nlp.add_pipe("textrank")
graph, cooccurrence, rank = Graph(), nx.Graph(), Counter[str]()
with Path(sys.argv[1]).open(encoding="utf-8") as corpus:
    for number, doc in enumerate(nlp.pipe((json.loads(line)["text"] for line in corpus), batch_size=32)):
        sentences = defaultdict(set)
        for phrase in doc._.phrases:
            for chunk in phrase.chunks:
                if label := " ".join(t.lemma_.lower() for t in chunk if t.is_alpha and t.pos_ not in ("DET", "PRON")):
                    rank[label] += phrase.rank
                    sentences[chunk.sent].add(label)
        for span, labels in sentences.items():
            sentence = EX[f"doc/{number}#{span.start_char}"]
            graph.add((sentence, EX.document, EX[f"doc/{number}"]))
            graph.add((sentence, EX.text, Literal(span.text)))
            for label in labels:
                graph.add((sentence, EX.mentions, EX[quote(label)]))
            cooccurrence.add_nodes_from(labels)
            cooccurrence.add_edges_from(combinations(labels, 2))
for label, centrality in nx.pagerank(cooccurrence).items():
    graph.add((EX[quote(label)], RDF.type, SKOS.Concept))
    graph.add((EX[quote(label)], SKOS.prefLabel, Literal(label, lang="en")))
    graph.add((EX[quote(label)], EX.centrality, Literal(centrality)))
for a, b in cooccurrence.edges:
    graph.add((EX[quote(a)], EX.coOccursWith, EX[quote(b)]))
graph.serialize(sys.argv[2], format="nt", encoding="utf-8")
if len(sys.argv) > 3:
    with Path(sys.argv[3]).open("w", encoding="utf-8") as terms:
        terms.writelines(label + "\n" for label, _ in rank.most_common())
print(len(graph), "triples")
