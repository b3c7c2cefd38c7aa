"""The series search, which grows a tree of whole series, best first."""
