"""What the formats for thesauri, ontologies and wordnets share.

splice, ids, changes    editing any of them in place
xml                     a safe XML tree that remembers where each element stands
rdf, rdf_changes        triples as a taxonomy, and edits as triples
*_spans, *_patch        where each triple stands in a syntax, and how to take one out or put one in
"""
